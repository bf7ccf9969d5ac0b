package lower

// extInst lowers an instruction of an extended set, other than debug information.
func (l *Lowerer) extInst(in *Inst) {
	l.Unsupported("the extended instruction %s cannot be lowered", in.Name())
}
