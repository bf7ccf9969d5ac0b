package lower

// defaultCall lowers an instruction that LLVM has no form for, as a call to a __spirv_* function.
func (l *Lowerer) defaultCall(in *Inst) {
	l.Unsupported("%v cannot be lowered", in.Op)
}
