// Which values depend on some others. A finding refuses a module under --strict, so the analysis errs towards
// "independent": it gives up on a part of a composite that only partly depends, on a parameter that only some calls
// make depend, and on what a function leaves in memory for another, unless all that is stored there depends.

package stages

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// dependence says how much of a value depends on the sources.
type dependence uint8

const (
	independent dependence = iota
	partly                 // some part of a composite does
	wholly
)

// stepsPerInstruction bounds the work, which is not linear in the module. Past that, what depends goes unnoticed.
const stepsPerInstruction = 256

type spreader struct {
	*typed.Module
	depends []dependence // by id; for a pointer, that of its data wherever it is read
	work    []typed.ID
	calls   []passing                         // they wait here, so that a chain of calls needs no recursion
	inputs  map[typed.ID]map[*typed.Inst]bool // of a parameter or a variable: the calls or stores that depend
	steps   int
}

// passing is a call that takes a pointer to data that depends.
type passing struct {
	call    *typed.Inst
	pointer typed.ID
	how     dependence
}

// dependents returns, by id, how each value depends on the sources. The module has no Error.
func dependents(m *typed.Module, sources []typed.ID) []dependence {
	s := spreader{
		Module: m, depends: make([]dependence, m.NumIDs()), inputs: map[typed.ID]map[*typed.Inst]bool{},
		steps: stepsPerInstruction * len(m.Insts),
	}
	for _, id := range sources {
		s.mark(id, wholly)
	}
	for i := 0; i < len(s.work) && s.steps > 0; i++ {
		for _, user := range m.Users(s.work[i]) {
			if m.FunctionOf(user) != nil && !user.OnlyDescribes() && s.steps > 0 {
				s.use(user, s.work[i])
			}
		}
		for ; len(s.calls) > 0; s.calls = s.calls[1:] {
			s.passed(s.calls[0].call, s.calls[0].pointer, s.calls[0].how)
		}
	}
	return s.depends
}

func (s *spreader) mark(id typed.ID, how dependence) {
	if t := s.TypeOf(id); how == partly && t.IsScalar() {
		how = wholly
	}
	if id != 0 && how > s.depends[id] {
		s.depends[id] = how
		s.work = append(s.work, id)
	}
}

// use passes on the dependence of one of an instruction's operands.
func (s *spreader) use(in *typed.Inst, operand typed.ID) {
	s.steps -= len(in.Words)
	how := s.depends[operand]
	switch in.Op {
	case spirv.OpStore:
		if operand == in.Arg(1) {
			s.stored(in, how)
		}
	case spirv.OpFunctionCall:
		s.passed(in, operand, how)
	case spirv.OpReturnValue:
		calls := s.Users(s.FunctionOf(in).ID)
		s.steps -= len(calls)
		for _, call := range calls {
			if call.Op == spirv.OpFunctionCall {
				s.mark(call.ID, how)
			}
		}
	case spirv.OpBranchConditional, spirv.OpSwitch:
		s.selected(s.BlockOf(in))
	case spirv.OpCompositeConstruct, spirv.OpCompositeInsert, spirv.OpVectorShuffle, spirv.OpVectorInsertDynamic:
		s.assembled(in)
	case spirv.OpCompositeExtract:
		whole := s.Def(operand)
		if whole.Op == spirv.OpCompositeConstruct && uint64(len(whole.Words)) == s.TypeOf(operand).Len {
			how = s.depends[whole.Arg(int(in.Word(1)))]
		}
		if how == wholly {
			s.mark(in.ID, wholly)
		}
	default:
		_, isChain := in.Op.AccessChain()
		if how == wholly || !isChain {
			s.mark(in.ID, how)
		}
	}
}

// assembled judges a composite that is made of its operands.
func (s *spreader) assembled(in *typed.Inst) {
	how := wholly
	for id := range s.OperandIDs(in) {
		if s.depends[id] != wholly {
			how = partly
		}
	}
	if how == wholly || in.Op != spirv.OpVectorShuffle { // a shuffle may leave out what depends
		s.mark(in.ID, how)
	}
}

// allOf records that one of the instructions that give an id its value depends, and reports whether all now do.
func (s *spreader) allOf(id typed.ID, one *typed.Inst, among typed.ID, counts func(*typed.Inst) bool) bool {
	if s.inputs[id] == nil {
		s.inputs[id] = map[*typed.Inst]bool{}
	}
	s.inputs[id][one] = true
	users := s.Users(among)
	s.steps -= len(users)
	isMissing := func(in *typed.Inst) bool { return counts(in) && !s.inputs[id][in] }
	return s.steps > 0 && !slices.ContainsFunc(users, isMissing)
}

// passed makes a parameter depend, once its argument does in every call.
func (s *spreader) passed(call *typed.Inst, argument typed.ID, how dependence) {
	callee := s.Function(call.Arg(0))
	isCall := func(in *typed.Inst) bool { return in.Op == spirv.OpFunctionCall }
	for i, id := range call.Args(1) {
		if id != argument || i >= len(callee.Params) || !s.allOf(callee.Params[i], call, callee.ID, isCall) {
			continue
		}
		if s.TypeOf(id).IsPointer() && len(callee.Blocks) > 0 {
			s.follow(callee.Params[i], how, callee.Blocks[0].Insts)
		} else {
			s.mark(callee.Params[i], how)
		}
	}
}

// stored follows a value that depends into the loads that can see it.
func (s *spreader) stored(store *typed.Inst, how dependence) {
	variable := store.Arg(0)
	if root := s.Value(variable).Root; root != 0 && root != variable {
		variable, how = root, partly
	}
	s.follow(variable, how, s.rest(store))
	class := s.TypeOf(variable).Storage
	if class != spirv.StorageClassPrivate && class != spirv.StorageClassWorkgroup || how != wholly {
		return
	}
	mayWrite := func(in *typed.Inst) bool {
		return in.Op != spirv.OpLoad && s.FunctionOf(in) != nil && !in.OnlyDescribes()
	}
	if s.allOf(variable, store, variable, mayWrite) {
		s.mark(variable, wholly)
	}
}

// rest returns the instructions of a block that follow one.
func (s *spreader) rest(in *typed.Inst) []typed.Inst {
	insts := s.BlockOf(in).Insts
	return insts[in.Index-insts[0].Index+1:]
}

// follow walks from the end of a block, marking the loads of a variable until something overwrites it.
func (s *spreader) follow(variable typed.ID, how dependence, start []typed.Inst) {
	seen := map[*typed.Block]bool{}
	for work := [][]typed.Inst{start}; len(work) > 0 && s.steps > 0; work = work[1:] {
		insts := work[0]
		if !s.survives(variable, how, insts) {
			continue
		}
		for _, next := range s.BlockOf(&insts[0]).Succs {
			if !seen[next] {
				seen[next] = true
				work = append(work, next.Insts)
			}
		}
	}
}

// survives marks the reads of a variable among some instructions, and reports whether its value outlasts them.
func (s *spreader) survives(variable typed.ID, how dependence, insts []typed.Inst) bool {
	s.steps -= len(insts)
	for i := range insts {
		in := &insts[i]
		isWhole := in.Arg(0) == variable
		switch {
		case in.Op == spirv.OpFunctionCall && slices.Contains(in.Args(1), variable):
			s.calls = append(s.calls, passing{in, variable, how})
			return false // the callee may overwrite it
		case in.Op != spirv.OpLoad && in.Op != spirv.OpStore, !isWhole && s.Value(in.Arg(0)).Root != variable:
		case in.Op == spirv.OpStore && isWhole:
			return false
		case in.Op == spirv.OpStore:
			how = partly
		case isWhole || how == wholly:
			s.mark(in.ID, how)
		}
	}
	return true
}

// selected handles a selection whose condition depends: so does whatever its branches leave for its merge block.
func (s *spreader) selected(header *typed.Block) {
	if header.Merge == nil || header.Merge.Op != spirv.OpSelectionMerge {
		return
	}
	merge := s.Block(header.Merge.Arg(0))
	if len(merge.Preds) < 2 || merge.Index <= header.Index {
		return
	}
	for i := range merge.Insts {
		in := &merge.Insts[i]
		if in.Op == spirv.OpPhi && choosesAmongSeveral(in) {
			s.mark(in.ID, partly)
		}
	}
	branches := s.Insts[header.Terminator().Index:merge.Insts[0].Index]
	s.steps -= len(branches)
	for i := 0; i < len(branches) && s.steps > 0; i++ {
		in := &branches[i]
		if in.Op == spirv.OpStore && s.Value(in.Arg(0)).Kind == typed.VariableValue {
			s.follow(in.Arg(0), partly, merge.Insts)
		}
	}
}

func choosesAmongSeveral(phi *typed.Inst) bool {
	for word := 2; word < len(phi.Words); word += 2 {
		if phi.Arg(word) != phi.Arg(0) {
			return true
		}
	}
	return false
}
