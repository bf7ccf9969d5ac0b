// What users hand over in place of a module, and what spoils one on its way. A fault deep in such an input would
// mislead, so once it has been refused, one message about the whole takes the place of its faults.

package spirv

import (
	"bytes"
	"strings"
)

// WhyNotText explains a text that was refused as assembly or as a dump. It returns the faults themselves
// unless it knows a cause behind them.
func WhyNotText(text string, faults []Fault) []Fault {
	code := firstColourCode(text)
	switch {
	case code >= 0:
		line, column := (&cursor{text: text}).seek(code)
		return []Fault{{Line: line, Column: column, Message: "the text has a terminal's colour codes; " +
			"save it without them, for example with spirv-dis --no-color"}}
	case isListing(text):
		return []Fault{{Message: "this looks like a listing of a module, which is only for people to read; " +
			"give the binary, or what spirv-dis makes of it"}}
	}
	return faults
}

// firstColourCode returns the offset of the first escape sequence outside strings and comments, or -1.
func firstColourCode(text string) int {
	const escape = "\x1b["
	if !strings.Contains(text, escape) {
		return -1
	}
	s := scanner{text: text}
	for t := s.scan(); t.text != ""; t = s.scan() {
		unquoted, _, _ := strings.Cut(t.text, `"`)
		at := strings.Index(unquoted, escape)
		if at >= 0 {
			return t.offset + at
		}
	}
	return -1
}

// isListing recognises glslang's -H, llvm-spirv's -to-text and a debugger's view. They all drop the "Op" of opcodes,
// and every module has a memory model.
func isListing(text string) bool {
	if strings.Contains(text, "OpCapability") {
		return false
	}
	for line := range strings.Lines(text) {
		instruction := strings.TrimLeft(line, " \t0123456789:")
		if strings.HasPrefix(instruction, "MemoryModel ") || strings.HasPrefix(instruction, "MemoryModel(") {
			return true
		}
	}
	return false
}

const (
	glslSource = "this looks like GLSL source, not SPIR-V; compile it first, for example with glslangValidator -V"
	hlslSource = "this looks like HLSL source, not SPIR-V; compile it first, for example with dxc -spirv"
)

// otherTexts are known by any one of their marks. The surer marks come first.
var otherTexts = [...]struct {
	marks   []string
	message string
}{
	{[]string{"version https://git-lfs"}, "this is a pointer of Git LFS, not the module; fetch that with git lfs pull"},
	{
		[]string{"0: 0302 2307", "0  03 02 23 07", "0 03 02 23 07", "0 0203 0723", "0 07230203"},
		"this looks like a hex dump with offsets; give the bytes alone, as xxd -p or od -An -v -tx1 prints them",
	},
	{[]string{"#version"}, glslSource},
	{
		[]string{"__kernel", "kernel void"},
		"this looks like OpenCL C source, not SPIR-V; compile it first, for example with clang --target=spirv64",
	},
	{[]string{"[numthreads"}, hlslSource},
	{
		[]string{"unsigned char ", "const BYTE ", "uint8_t ", "uint32_t "},
		"this looks like C source, but no array in it starts with SPIR-V's magic number",
	},
	{[]string{"gl_"}, glslSource},
	{[]string{"SV_"}, hlslSource},
}

// whyNotAssembly explains text that holds no instruction.
func whyNotAssembly(text string) string {
	first := (&scanner{text: text}).scan()
	switch {
	case strings.Contains(text, "\x00"):
		return "not SPIR-V: it has no magic number, and it is not text"
	case first.text == "":
		return "the file has no instructions"
	}
	for _, other := range otherTexts {
		for _, mark := range other.marks {
			if strings.Contains(text, mark) {
				return other.message
			}
		}
	}
	return "not SPIR-V: it starts with " + first.String() + ", and has neither an instruction nor the magic number"
}

// WhyNotBinary is WhyNotText for a binary that a Reader refused.
func WhyNotBinary(data []byte, faults []Fault) []Fault {
	if !bytes.Contains(data, []byte("\r\n")) {
		return faults
	}
	_, stillWrong := new(Reader).Read(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")))
	if stillWrong != nil {
		return faults
	}
	return []Fault{{Message: "the file has grown, most likely because its line ends were converted: it decodes if " +
		"each CR LF is taken for the byte 0x0a. Write, copy and commit it as binary, not as text"}}
}
