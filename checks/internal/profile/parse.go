package profile

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/spv2ir/spv2ir/checks/internal/vulkan"
)

// document is one parsed file.
type document struct {
	blocks   map[string]*block
	profiles []*profile
}

// block is one entry of a file's "capabilities".
type block struct {
	version    vulkan.Version
	extensions []vulkan.Extension
	// Where structs contradict each other, the one that gathers a core version is right.
	settings, coreSettings []setting
}

type setting struct {
	member vulkan.Member
	value  int64
}

type profile struct {
	reference
	in      *document
	version vulkan.Version
	blocks  [][]reference // of each inner list, a device has at least one
	parents []reference
}

type reference struct {
	name  string
	place place
}

func parse(file File) (*document, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file.Data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name, err)
	}
	s := &scanner{file: file.Name, data: data}
	doc := &document{blocks: map[string]*block{}}
	start := s.here()
	s.object(func(key string) {
		switch key {
		case "capabilities":
			s.object(func(name string) { doc.blocks[name] = s.block() })
		case "profiles":
			s.object(func(name string) { doc.profiles = append(doc.profiles, s.profile(doc, name)) })
		default:
			s.skip()
		}
	})
	if s.peek(); s.at < len(data) {
		s.want("the end of the file")
	}
	if len(doc.profiles) == 0 {
		s.failAt(start.at, `not a Vulkan Profiles file: it defines nothing under "profiles"`)
	}
	return doc, s.err
}

func (s *scanner) reference() reference {
	at := s.here()
	return reference{s.text(), at}
}

func (s *scanner) profile(doc *document, name string) *profile {
	p := &profile{reference: reference{name, s.here()}, in: doc}
	s.object(func(key string) {
		switch key {
		case "api-version":
			text := s.reference()
			version, ok := vulkan.ParseVersion(text.name)
			if p.version = version; !ok {
				s.failAt(text.place.at, fmt.Sprintf(`found %q; want a version such as "1.3.204"`, text.name))
			}
		case "profiles":
			s.array(func() { p.parents = append(p.parents, s.reference()) })
		case "capabilities":
			s.array(func() {
				var anyOf []reference
				add := func() { anyOf = append(anyOf, s.reference()) }
				if s.peek() == '[' {
					s.array(add)
				} else {
					add()
				}
				p.blocks = append(p.blocks, anyOf)
			})
		default:
			s.skip()
		}
	})
	return p
}

func (s *scanner) block() *block {
	b := &block{}
	s.object(func(key string) {
		switch key {
		case "extensions":
			s.object(func(name string) {
				s.integer()
				if e, ok := vulkan.FindExtension(name); ok {
					b.extensions = append(b.extensions, e)
				}
			})
		case "features", "properties":
			s.object(func(name string) { s.structure(b, name) })
		default:
			s.skip()
		}
	})
	return b
}

func (s *scanner) structure(b *block, name string) {
	switch known := vulkan.FindStruct(name); {
	case name == "VkPhysicalDeviceProperties":
		s.object(func(key string) {
			switch key {
			case "apiVersion":
				b.version = vulkan.Unpack(uint32(s.integer()))
			case "limits":
				s.structure(b, "VkPhysicalDeviceLimits")
			default:
				s.skip()
			}
		})
	case strings.HasPrefix(name, "VkPhysicalDeviceFeatures2"):
		s.wrapper(b, "features", "VkPhysicalDeviceFeatures")
	case strings.HasPrefix(name, "VkPhysicalDeviceProperties2"):
		s.wrapper(b, "properties", "VkPhysicalDeviceProperties")
	case known == nil:
		s.skip()
	case known.Gathers:
		s.fields(&b.coreSettings, known.Fields())
	default:
		s.fields(&b.settings, known.Fields())
	}
}

// wrapper reads a struct whose one member is the Vulkan 1.0 struct inner.
func (s *scanner) wrapper(b *block, member, inner string) {
	s.object(func(key string) {
		if key == member {
			s.structure(b, inner)
		} else {
			s.skip()
		}
	})
}

func (s *scanner) fields(settings *[]setting, fields []vulkan.Field) {
	s.object(func(key string) {
		for i := range fields {
			if fields[i].Name == key {
				s.field(settings, &fields[i])
				return
			}
		}
		s.skip()
	})
}

func (s *scanner) field(settings *[]setting, f *vulkan.Field) {
	read := func(m vulkan.Member) { *settings = append(*settings, setting{m, s.value(m.Info().Kind)}) }
	switch {
	case f.Parts == 1:
		read(f.First)
	case f.First.Part() == ".width":
		s.object(func(key string) {
			switch key {
			case "width":
				read(f.First)
			case "height":
				read(f.First + 1)
			default:
				s.skip()
			}
		})
	default:
		next := f.First
		s.array(func() {
			if next == f.First+vulkan.Member(f.Parts) {
				s.want(fmt.Sprintf("no more than %d elements", f.Parts))
				return
			}
			read(next)
			next++
		})
	}
}

func (s *scanner) value(kind vulkan.Kind) (value int64) {
	switch kind {
	case vulkan.Feature, vulkan.Boolean:
		if s.boolean() {
			value = 1
		}
	case vulkan.Stages, vulkan.Operations:
		s.array(func() { value |= kind.Flag(s.text()) })
	default:
		value = s.integer()
	}
	return value
}

// integer reads a whole number, and saturates. Exporters write 64-bit values as strings too.
func (s *scanner) integer() int64 {
	var text string
	start := s.here().at
	if s.peek() == '"' {
		text = s.text()
	} else {
		text = s.number("an integer")
	}
	if n, err := strconv.ParseInt(text, 0, 64); err == nil || errors.Is(err, strconv.ErrRange) {
		return n
	}
	f, err := strconv.ParseFloat(text, 64)
	if err != nil || f != math.Trunc(f) || math.IsInf(f, 0) {
		s.failAt(start, fmt.Sprintf("found %q; want an integer", text))
		return 0
	}
	return int64(max(min(f, 1<<62), -1<<62))
}
