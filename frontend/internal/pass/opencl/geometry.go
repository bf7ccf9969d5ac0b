package opencl

// The geometric functions work on whole vectors. A length must not overflow or underflow on the way, so a vector
// that is very long or very short is first scaled by a power of two. The fast_ forms leave that out.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// geometric keeps any other call.
func (f formula) geometric(c pass.Call) ir.Value {
	arg := func(i int) ir.Value { return f.widened(c.Args[i], ir.Float) }
	switch c.Number {
	case spirv.OpenCLCross:
		return f.narrowed(f.cross(arg(0), arg(1)))
	case spirv.OpenCLLength:
		return f.narrowed(f.length(arg(0)))
	case spirv.OpenCLDistance:
		return f.narrowed(f.length(f.Sub(arg(0), arg(1))))
	case spirv.OpenCLNormalize:
		return f.narrowed(f.normalize(arg(0)))
	case spirv.OpenCLFastLength:
		return f.narrowed(f.norm(arg(0)))
	case spirv.OpenCLFastDistance:
		return f.narrowed(f.norm(f.Sub(arg(0), arg(1))))
	case spirv.OpenCLFastNormalize:
		v := arg(0)
		return f.narrowed(f.dividedByNorm(v, f.norm(v)))
	}
	return c.Value
}

// cross leaves a fourth component zero.
func (f formula) cross(x, y ir.Value) ir.Value {
	p, q := f.Parts(x), f.Parts(y)
	return f.Build(f.TypeOf(x), func(i int) ir.Value {
		if i == 3 {
			return f.FloatLike(p[0], 0)
		}
		j, k := (i+1)%3, (i+2)%3
		return f.Sub(f.Mul(p[j], q[k]), f.Mul(p[k], q[j]))
	})
}

// reduce combines the components of a vector.
func (f formula) reduce(v ir.Value, combine func(x, y ir.Value) ir.Value) ir.Value {
	parts := f.Parts(v)
	total := parts[0]
	for _, part := range parts[1:] {
		total = combine(total, part)
	}
	return total
}

func (f formula) scaled(v, factor ir.Value) ir.Value { return f.Mul(v, f.Splat(f.TypeOf(v), factor)) }

func (f formula) norm(v ir.Value) ir.Value {
	if !f.IsComposite(f.TypeOf(v)) {
		return f.Abs(v)
	}
	return f.Math("llvm.sqrt", f.reduce(f.Mul(v, v), f.Add))
}

// safeFactors returns what makes a short vector longer, and a long one shorter. At least one of them is 1.
func (f formula) safeFactors(v ir.Value) (up, down ir.Value) {
	limit, factor := 0x1p50, 0x1p100
	if f.result == ir.Double {
		limit, factor = 0x1p450, 0x1p700
	}
	// The sum is near enough to the largest component, and may itself overflow.
	size := f.reduce(f.Abs(v), f.Add)
	one := f.FloatLike(size, 1)
	return f.unless(f.test(size, ir.FOLT, 1/limit), factor, one), f.unless(f.test(size, ir.FOGT, limit), 1/factor, one)
}

func (f formula) length(v ir.Value) ir.Value {
	if !f.IsComposite(f.TypeOf(v)) {
		return f.Abs(v)
	}
	factor := f.Mul(f.safeFactors(v))
	return f.Div(f.norm(f.scaled(v, factor)), factor)
}

func (f formula) normalize(v ir.Value) ir.Value {
	// Beside an infinite component, a finite one counts as zero.
	isInfinite := f.isInfinite(v)
	ofInfinite := f.Select(isInfinite, f.withSignOf(f.FloatLike(v, 1), v), f.times(v, 0))
	v = f.Select(f.reduce(isInfinite, f.Or), ofInfinite, v)
	// Scaling down comes last, so that a small component of a long vector keeps its bits.
	up, down := f.safeFactors(v)
	v = f.scaled(v, up)
	return f.scaled(f.dividedByNorm(v, f.norm(f.scaled(v, down))), down)
}

// dividedByNorm keeps a vector of zeros.
func (f formula) dividedByNorm(v, norm ir.Value) ir.Value {
	return f.Div(v, f.Splat(f.TypeOf(v), f.unless(f.test(norm, ir.FOEQ, 0), 1, norm)))
}
