// Package ir is a compact model of LLVM IR, to build, read, rewrite, verify and print.
// The text that it prints is read by LLVM 19 to 22.
//
// A [Module] owns everything, and names it by integer handles: [Type], [Value] and [Meta].
// As in LLVM, constants, globals, functions, parameters, blocks and instructions are all
// values, told apart by [Module.Op]. The zero handle means "none".
//
// # Reading
//
// Range over [Module.Functions], and then over [Module.Code], or over [Module.Blocks] and [Module.Instructions].
// The reading methods never panic: a handle of the wrong kind gives a zero result. They do not
// change the module, so they may run concurrently. The slices that they return are the
// module's own, and must not be changed.
//
//   - Values: [Module.Op], [Module.TypeOf], [Module.Operands], [Module.Name], [Module.Callee], [Module.IntValue].
//   - Types: [Module.Kind], [Module.Elem], [Module.Members], [Module.Bits], and a [Layout] for sizes and offsets.
//   - Metadata: [Module.Attachment], [Module.NamedMeta], [Module.MetaItems], [Module.MetaText], [Module.MetaConstant].
//   - Control flow: [Module.Successors], and package ir/flow for predecessors, dominators and loops.
//   - Text: [Module.WriteTo], [Module.String].
//
// # Building
//
// A [Builder] stands at a place in a function, and adds instructions there. The Module's own methods make
// what has no place in a function: types, constants, globals and metadata.
//
// # Editing
//
// A value does not know its users, and an instruction does not know its block. To replace or drop instructions,
// walk the function once with [Module.Rewrite], which hands the replacements on to their users.
//
//   - One value: [Module.SetOperand], [Module.SetName], [Module.Attach], [Module.ReplaceUses].
//   - Blocks: [Module.SplitBlock], [Module.JoinBlocks], [Module.RemoveBlocks], [Module.RemoveInstruction].
//   - Functions: [Module.Clone], [Builder.Inline], [Module.AddParam], [Module.Remove].
//
// Building and editing trust their caller, and may panic on a handle of the wrong kind. A function need not be
// valid between two edits. When you are done, [Module.Verify] says whether it is.
package ir
