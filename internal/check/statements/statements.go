// Package statements accounts for the valid-usage statements about shaders that no rule cites: some rule checks them
// under another name, or none can. With the rules' own VUIDs, that covers each statement of Vulkan about SPIR-V
// modules, built-ins, shader modules and shader stages. A test holds both to validusage.json.
//
// The table is static data, which only `spv2ir explain` reads.
package statements

import "strings"

// Release is the version of Vulkan whose statements are all accounted for.
const Release = "1.4.341"

// Kind says why no rule cites a statement.
type Kind uint8

// The kinds.
const (
	// Elsewhere is checked by a rule whose findings have another VUID, or none.
	Elsewhere Kind = iota
	// API needs what the application makes, binds or asks of the device.
	API
	// RunTime needs a value that exists only while the shader runs.
	RunTime
	// NotInSPIRV is about something that the grammar of SPIR-V lacks.
	NotInSPIRV
)

// Group is some statements that have one reason.
type Group struct {
	Kind   Kind
	Rule   string // only of Elsewhere
	Reason string

	// vuids has a word for each statement. A word that ends in a colon names the section of those that follow it.
	vuids string
}

// Uncited yields each VUID of the table with its group.
func Uncited(yield func(string, *Group) bool) {
	for i := range groups {
		var section string
		for word := range strings.FieldsSeq(groups[i].vuids) {
			if name, isSection := strings.CutSuffix(word, ":"); isSection {
				section = name
			} else if !yield("VUID-"+section+"-"+word, &groups[i]) {
				return
			}
		}
	}
}
