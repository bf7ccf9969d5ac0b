// A file is decoded in two steps. The first takes its outline, and skips the format tables that fill most of it.
// The second reads only the blocks that the chosen profile lists, by the registry's description of each struct.

package profile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/spv2ir/spv2ir/internal/check/vulkan"
)

// document is the outline of one file.
type document struct {
	Blocks   map[string]*block   `json:"capabilities"`
	Profiles map[string]*profile `json:"profiles"`

	file string
}

type profile struct {
	Version string            `json:"api-version"`
	Parents []string          `json:"profiles"`
	Blocks  []json.RawMessage `json:"capabilities"` // each a name, or a list of names of which a device has one

	name string
	in   *document
}

// block is one entry of a file's "capabilities".
type block struct {
	Extensions object `json:"extensions"`
	Features   object `json:"features"`
	Properties object `json:"properties"`

	promised *vulkan.Device // once it is read
}

// object is a JSON object whose values are not decoded yet.
type object map[string]json.RawMessage

func parse(file File) (*document, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file.Data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name, err)
	}
	doc := &document{file: file.Name}
	err = json.Unmarshal(data, doc)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("%s:%s: not JSON: %w", file.Name, position(data, syntax.Offset), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("%s:%s: %w", file.Name, position(data, wrong.Offset), plain(err))
	}
	maps.DeleteFunc(doc.Profiles, func(_ string, p *profile) bool { return p == nil })
	if len(doc.Profiles) == 0 {
		return nil, fmt.Errorf(`%s: not a Vulkan Profiles file: it defines nothing under "profiles"`, file.Name)
	}
	for name, p := range doc.Profiles {
		p.name, p.in = name, doc
	}
	return doc, err
}

// position gives the line and column of the last of so many bytes.
func position(data []byte, count int64) string {
	before := data[:max(count-1, 0)]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return fmt.Sprintf("%d:%d", bytes.Count(before, []byte("\n"))+1, utf8.RuneCount(line)+1)
}

// plain words a value of the wrong type in JSON's terms, where the library speaks of Go's.
func plain(err error) error {
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return err
	}
	want := "an object"
	switch wrong.Type.Kind() {
	case reflect.Slice:
		want = "an array"
	case reflect.String:
		want = "a string"
	case reflect.Bool:
		want = "true or false"
	}
	return fmt.Errorf("found a JSON %s; want %s", wrong.Value, want)
}

func decode[T any](text json.RawMessage) (value T, err error) {
	err = json.Unmarshal(text, &value)
	return value, plain(err)
}

// blockReader turns one block into what it promises.
type blockReader struct {
	device *vulkan.Device
	// Where structs contradict each other, the one that gathers a core version is right. So those are set last.
	coreValues map[vulkan.Member]int64
}

// promises reads the block, once however often it is listed.
func (b *block) promises() (*vulkan.Device, error) {
	if b.promised != nil {
		return b.promised, nil
	}
	r := blockReader{device: &vulkan.Device{}, coreValues: map[vulkan.Member]int64{}}
	for name := range b.Extensions {
		if extension, known := vulkan.FindExtension(name); known {
			r.device.SetExtension(extension, true)
		}
	}
	for _, structs := range [...]object{b.Features, b.Properties} {
		for _, name := range slices.Sorted(maps.Keys(structs)) {
			if err := r.structure(name, structs[name]); err != nil {
				return nil, fmt.Errorf("in %q: %w", name, err)
			}
		}
	}
	for member, value := range r.coreValues {
		r.device.Set(member, value)
	}
	b.promised = r.device
	return b.promised, nil
}

// structure reads a struct of features or properties. It passes over one that is absent or unknown.
func (r *blockReader) structure(name string, text json.RawMessage) error {
	known := vulkan.FindStruct(name)
	innerKey, innerName := innerStruct(name)
	if text == nil || known == nil && innerKey == "" {
		return nil
	}
	values, err := decode[object](text)
	if err != nil {
		return err
	}
	if known != nil {
		return r.fields(known, values)
	}
	if packed, given := values["apiVersion"]; given {
		version, err := integer(packed)
		if err != nil {
			return fmt.Errorf("apiVersion: %w", err)
		}
		r.device.Version = vulkan.Unpack(uint32(version))
	}
	return r.structure(innerName, values[innerKey])
}

// innerStruct knows the structs that hold their values one level down. It returns that member, and its type.
func innerStruct(name string) (key, structName string) {
	switch {
	case name == "VkPhysicalDeviceProperties":
		return "limits", "VkPhysicalDeviceLimits"
	case strings.HasPrefix(name, "VkPhysicalDeviceFeatures2"):
		return "features", "VkPhysicalDeviceFeatures"
	case strings.HasPrefix(name, "VkPhysicalDeviceProperties2"):
		return "properties", "VkPhysicalDeviceProperties"
	}
	return "", ""
}

func (r *blockReader) fields(s *vulkan.Struct, values object) error {
	for _, field := range s.Fields() {
		text, given := values[field.Name]
		if !given {
			continue
		}
		if err := r.field(field, text, s.Gathers); err != nil {
			return fmt.Errorf("%s: %w", field.Name, err)
		}
	}
	return nil
}

func (r *blockReader) field(field vulkan.Field, text json.RawMessage, isCore bool) error {
	parts, err := split(field, text)
	if err != nil {
		return err
	}
	for i, part := range parts {
		if part == nil {
			continue
		}
		member := field.First + vulkan.Member(i)
		value, err := valueOf(member.Info().Kind, part)
		if err != nil {
			return err
		}
		if isCore {
			r.coreValues[member] = value
		} else {
			r.device.Promise(member, value)
		}
	}
	return nil
}

// split returns the parts of an extent or an array. Any other field is its own only part.
func split(field vulkan.Field, text json.RawMessage) ([]json.RawMessage, error) {
	switch {
	case field.Parts == 1:
		return []json.RawMessage{text}, nil
	case field.First.Part() == ".width":
		extent, err := decode[object](text)
		return []json.RawMessage{extent["width"], extent["height"]}, err
	}
	parts, err := decode[[]json.RawMessage](text)
	if len(parts) > int(field.Parts) {
		return nil, fmt.Errorf("found %d elements; want no more than %d", len(parts), field.Parts)
	}
	return parts, err
}

func valueOf(kind vulkan.Kind, text json.RawMessage) (value int64, err error) {
	switch kind {
	case vulkan.Feature, vulkan.Boolean:
		isOn, err := decode[bool](text)
		if isOn {
			value = 1
		}
		return value, err
	case vulkan.Stages, vulkan.Operations:
		names, err := decode[[]string](text)
		for _, name := range names {
			value |= kind.Flag(name)
		}
		return value, err
	case vulkan.Independence:
		name, err := decode[string](text)
		value = kind.Flag(name)
		if value == vulkan.SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL {
			value |= vulkan.SHADER_FLOAT_CONTROLS_INDEPENDENCE_32_BIT_ONLY
		}
		return value, err
	}
	return integer(text)
}

// integer reads a whole number, and saturates. Exporters write 64-bit values as strings too.
func integer(text json.RawMessage) (int64, error) {
	digits := strings.Trim(string(text), `"`)
	whole, err := strconv.ParseInt(digits, 0, 64)
	if err == nil || errors.Is(err, strconv.ErrRange) {
		return whole, nil
	}
	number, err := strconv.ParseFloat(digits, 64)
	if err != nil || number != math.Trunc(number) || math.IsInf(number, 0) {
		return 0, fmt.Errorf("found %.40q; want an integer", digits)
	}
	return int64(max(min(number, 1<<62), -1<<62)), nil
}
