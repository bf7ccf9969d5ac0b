package lower

// A load or a store of a composite is one LLVM access where that is right. It is taken apart where it would touch
// the padding of an explicit layout, which may be someone else's, and where each scalar must be atomic.

import "github.com/spv2ir/spv2ir/ir"

// isWhole reports whether one LLVM access does for all that p points to.
func (l *Lowerer) isWhole(p place) bool {
	switch t := p.Type; {
	case !t.IsComposite():
		return true
	case l.isCoherent(p):
		return false
	case !l.hasExplicitLayout(p.Class):
		return true
	case t.IsVector():
		return !p.matrix.rowMajor
	}
	return l.isNatural(p.Pointer) && l.info(p.Type).dense
}

// load reads what p points to, in its stored form.
func (l *Lowerer) load(p place) ir.Value {
	t := l.StoredType(p.Type)
	if l.isWhole(p) {
		l.sized(p.Type)
		return l.loadAt(p, t, l.alignment(p.Pointer))
	}
	if p.Type.Len == 0 {
		return l.B.Zero(t)
	}
	v := l.B.Poison(t)
	for i := range int(p.Type.Len) {
		v = l.B.Insert(v, l.load(l.partOf(p, l.B.Int(ir.I32, int64(i)))), i)
	}
	return v
}

// store writes v, which is in its stored form.
func (l *Lowerer) store(p place, v ir.Value) {
	if l.isWhole(p) {
		l.sized(p.Type)
		l.storeAt(p, v, l.alignment(p.Pointer))
		return
	}
	for i := range int(p.Type.Len) {
		l.store(l.partOf(p, l.B.Int(ir.I32, int64(i))), l.B.Extract(v, i))
	}
}

func (l *Lowerer) loadAt(p place, t ir.Type, align uint64) ir.Value {
	load := l.B.Load(t, p.Addr, align)
	l.qualify(load, p)
	l.makeCoherent(load, t, p, p.access.visible)
	return load
}

func (l *Lowerer) storeAt(p place, v ir.Value, align uint64) {
	store := l.B.Store(v, p.Addr, align)
	l.qualify(store, p)
	l.makeCoherent(store, l.B.TypeOf(v), p, p.access.available)
}

// Load reads what a pointer points to.
func (l *Lowerer) Load(p Pointer) ir.Value { return l.fromStored(l.load(place{p, access{}}), p.Type) }

// Store writes a value of the type that a pointer points to.
func (l *Lowerer) Store(p Pointer, v ir.Value) { l.store(place{p, access{}}, l.toStored(v, p.Type)) }
