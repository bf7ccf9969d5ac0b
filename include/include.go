// Package include carries the C header of the cpu target, for Go code that compiles C against it.
package include

import _ "embed" // for the header

// Header is the text of spv2ir.h.
//
//go:embed spv2ir.h
var Header string
