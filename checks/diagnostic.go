// What a check reports. These types are also the form of the JSON output, so their fields are stable.

package checks

// Severity grades a diagnostic.
type Severity string

// The severities.
const (
	Error   Severity = "error"   // the module is refused
	Warning Severity = "warning" // it breaks a specification, but lowers correctly
	Note    Severity = "note"    // advice about a valid module
	Off     Severity = "off"     // only in Options.Severities
)

// Diagnostic is one fault in a module.
type Diagnostic struct {
	Severity Severity `json:"severity"`
	Rule     string   `json:"rule"`
	VUID     string   `json:"vuid,omitempty"` // under a Vulkan environment
	Message  string   `json:"message"`
	Location Location `json:"location"`
	Notes    []Remark `json:"notes,omitempty"`
}

// Remark points from a diagnostic to a related instruction.
type Remark struct {
	Message  string   `json:"message"`
	Location Location `json:"location"`
}

// Location is a place in the input. Its strings come from the module: escape them for display.
type Location struct {
	// Input names the module, in the diagnostics about a pipeline. Elsewhere it is empty, and that is the report's.
	Input       string  `json:"input,omitempty"`
	Offset      int     `json:"offset"`                // of the instruction in the binary, in bytes
	Line        int     `json:"line,omitempty"`        // in an input that is text, from 1
	Column      int     `json:"column,omitempty"`      // likewise, in characters, where it is known
	Instruction string  `json:"instruction,omitempty"` // disassembled, with its names
	Source      *Source `json:"source,omitempty"`      // nil unless OpLine or DebugLine covers it
}

// Source is a place in the program that the module was compiled from.
type Source struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column,omitempty"`
	Text   string `json:"text,omitempty"` // the line, if the module embeds its source
}
