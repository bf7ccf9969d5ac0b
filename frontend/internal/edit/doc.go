// Package edit has the changes to a function that know nothing of SPIR-V or of any target: keeping variables
// in SSA values, sending edges through one block, and tidying up. None changes what the function computes.
package edit
