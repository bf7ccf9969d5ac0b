package lower

// A load or a store of a composite is one LLVM access where that is right. It is taken apart where it would touch
// the padding of an explicit layout, which may be someone else's, and where each scalar must be atomic.

import "github.com/spv2ir/spv2ir/ir"

// isWhole reports whether one LLVM access does for all that p points to.
func (l *lowerer) isWhole(p place) bool {
	t := p.pointee
	switch {
	case !t.IsComposite() || t.IsCooperativeMatrix():
		return true
	case l.isCoherent(p):
		return false
	case !l.hasExplicitLayout(p.class):
		return true
	case t.IsVector():
		return !p.matrix.RowMajor
	}
	return l.isNatural(p.pointer) && l.info(t).dense
}

// load reads what p points to, in its stored form.
func (l *lowerer) load(p place) ir.Value {
	b, t := l.b, l.storedType(p.pointee)
	switch {
	case l.isWhole(p):
		l.needSize(p.pointee)
		return l.loadAt(p, t, l.alignment(p.pointer))
	case p.pointee.Len == 0:
		return b.Zero(t)
	}
	whole := b.Poison(t)
	for i := range int(p.pointee.Len) {
		part := l.load(l.partOf(p, b.I32(int64(i))))
		whole = b.Insert(whole, part, i)
	}
	return whole
}

// store writes v, which is in its stored form.
func (l *lowerer) store(p place, v ir.Value) {
	if l.isWhole(p) {
		l.needSize(p.pointee)
		l.storeAt(p, v, l.alignment(p.pointer))
		return
	}
	for i := range int(p.pointee.Len) {
		l.store(l.partOf(p, l.b.I32(int64(i))), l.b.Extract(v, i))
	}
}

// loadAt emits one load of a t, whatever p points to.
func (l *lowerer) loadAt(p place, t ir.Type, align uint64) ir.Value {
	load := l.b.Load(t, p.address, align)
	if l.hasQualifiers || !p.access.isPlain() {
		l.qualify(load, p)
		l.makeCoherent(load, t, p, p.access.visible)
	}
	return load
}

// storeAt emits one store, whatever p points to.
func (l *lowerer) storeAt(p place, v ir.Value, align uint64) {
	store := l.b.Store(v, p.address, align)
	if l.hasQualifiers || !p.access.isPlain() {
		l.qualify(store, p)
		l.makeCoherent(store, l.b.TypeOf(v), p, p.access.available)
	}
}

// loadValue reads what p points to, in the form that instructions compute with.
func (l *lowerer) loadValue(p place) ir.Value { return l.fromStored(l.load(p), p.pointee) }
