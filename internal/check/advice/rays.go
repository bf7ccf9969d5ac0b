// A ray's flags must not contradict each other, and its numbers must describe a segment. Vulkan says so once for each
// family of instructions, and constants show some breaches.

package advice

import (
	"math"
	"math/bits"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// The statements about a ray, as they are ordered in each row of rayVUIDs.
const (
	notFinite = iota
	negative
	backwards
	notANumber
	skipsAll
	twoCulls
	twoOpacities
	outOfTime
	rayStatements
)

// The families of instructions, in the order of the rows of rayVUIDs.
const (
	rayQuery = iota
	traceRay
	traceMotion
	hitObjectNV
	hitObjectEXT
	rayFamilies
)

const (
	ofQuery  = runtimeSpirv + "OpRayQueryInitializeKHR-"
	ofTrace  = runtimeSpirv + "OpTraceRayKHR-"
	ofMotion = runtimeSpirv + "OpTraceRayMotionNV-"
	ofNV     = runtimeSpirv + "OpHitObjectTraceRayNV-"
	ofEXT    = runtimeSpirv + "OpHitObjectTraceRayEXT-"

	vuidHitKind = runtimeSpirv + "OpReportIntersectionKHR-06998"
	vuidHitT    = runtimeSpirv + "OpRayQueryGenerateIntersectionKHR-06353"
)

// rayVUIDs has a row for each family. One that lacks a statement of its own repeats that of OpTraceRayKHR, or of
// OpTraceRayMotionNV.
var rayVUIDs = [rayFamilies * rayStatements]string{
	ofQuery + "06348", ofQuery + "06349", ofQuery + "06350", ofQuery + "06351",
	ofQuery + "06889", ofQuery + "06890", ofQuery + "06891", ofMotion + "06366",

	ofTrace + "06355", ofTrace + "06356", ofTrace + "06357", ofTrace + "06358",
	ofTrace + "06552", ofTrace + "06892", ofTrace + "06893", ofMotion + "06366",

	ofMotion + "06361", ofMotion + "06362", ofMotion + "06363", ofMotion + "06364",
	ofTrace + "06552", ofTrace + "06892", ofTrace + "06893", ofMotion + "06366",

	ofNV + "07705", ofNV + "07706", ofNV + "07707", ofNV + "07708",
	ofNV + "07712", ofNV + "07713", ofNV + "07714", ofNV + "07710",

	ofEXT + "11878", ofEXT + "11879", ofEXT + "11880", ofEXT + "11881",
	ofEXT + "11883", ofEXT + "11884", ofEXT + "11885", ofEXT + "11882",
}

var (
	badRay = diag.Declare(diag.Rule{
		ID: "ray-operands", Class: diag.Note, VUIDs: rayVUIDs[:],
		Doc: "In Vulkan, a ray has a finite origin and direction, a range with 0 <= Tmin <= Tmax, and a time from 0 " +
			"to 1. Its flags neither skip all geometry, nor drop triangles in two ways, nor say two things of " +
			"opacity. This is judged for constants, and is undefined only if the instruction runs.",
	})
	badHit = diag.Declare(diag.Rule{
		ID: "ray-hit-operands", Class: diag.Note, VUIDs: []string{vuidHitKind, vuidHitT},
		Doc: "In Vulkan, a constant hit kind is at most 127, and a constant distance of a generated hit is not " +
			"negative. That is undefined only if the instruction runs.",
	})
)

// rayForm says where an instruction has its operands. Tmin, the direction, Tmax and any time follow the origin.
type rayForm struct {
	family        int
	flags, origin int
	hasTime       bool
}

func rayFormOf(op spirv.Op) (form rayForm, ok bool) {
	switch op {
	case spirv.OpRayQueryInitializeKHR:
		return rayForm{rayQuery, 2, 4, false}, true
	case spirv.OpTraceRayKHR, spirv.OpTraceNV:
		return rayForm{traceRay, 1, 6, false}, true
	case spirv.OpTraceRayMotionNV, spirv.OpTraceMotionNV:
		return rayForm{traceMotion, 1, 6, true}, true
	case spirv.OpHitObjectTraceRayNV, spirv.OpHitObjectTraceRayMotionNV:
		return rayForm{hitObjectNV, 2, 7, op == spirv.OpHitObjectTraceRayMotionNV}, true
	case spirv.OpHitObjectTraceRayEXT, spirv.OpHitObjectTraceReorderExecuteEXT:
		return rayForm{hitObjectEXT, 2, 7, false}, true
	case spirv.OpHitObjectTraceRayMotionEXT, spirv.OpHitObjectTraceMotionReorderExecuteEXT:
		return rayForm{hitObjectEXT, 2, 7, true}, true
	}
	return form, false
}

// settledFloat returns the value of a float constant that the user has set, or that cannot be specialised.
func settledFloat(k *typed.Constant) (value float64, known bool) {
	value, known = k.Float()
	return value, known && k.IsSettled()
}

func (c checker) ray(in *typed.Inst, form rayForm) {
	note := func(statement int, format string, args ...any) {
		c.Report(badRay, in, format, args...).VUID(rayVUIDs[form.family*rayStatements+statement])
	}
	n, _ := c.Settled(in.Arg(form.flags))
	for _, set := range exclusiveFlags {
		if given := spirv.RayFlags(n) & set.flags; bits.OnesCount32(uint32(given)) > 1 {
			note(set.statement, "the ray's flags have %v; want at most one of them", given)
		}
	}
	for _, word := range [...]int{form.origin, form.origin + 2} {
		for axis := range uint64(3) {
			value, known := settledFloat(c.Constant(in.Arg(word)).Elem(axis))
			if known && math.IsNaN(value) {
				note(notANumber, "%s of the ray holds a NaN", c.OperandName(in, word))
			} else if known && math.IsInf(value, 0) {
				note(notFinite, "%s of the ray holds an infinity", c.OperandName(in, word))
			}
		}
	}
	start, startKnown := settledFloat(c.Constant(in.Arg(form.origin + 1)))
	end, endKnown := settledFloat(c.Constant(in.Arg(form.origin + 3)))
	switch {
	case startKnown && math.IsNaN(start), endKnown && math.IsNaN(end):
		note(notANumber, "the ray's Tmin or Tmax is a NaN")
	case startKnown && start < 0, endKnown && end < 0:
		note(negative, "the ray's Tmin or Tmax is negative")
	case startKnown && endKnown && start > end:
		note(backwards, "the ray's Tmin is %g, which is past its Tmax of %g", start, end)
	}
	time, known := settledFloat(c.Constant(in.Arg(form.origin + 4)))
	if form.hasTime && known && (time < 0 || time > 1 || math.IsNaN(time)) {
		note(outOfTime, "the ray's time is %g; want from 0 to 1", time)
	}
}

var exclusiveFlags = [...]struct {
	statement int
	flags     spirv.RayFlags
}{
	{skipsAll, spirv.RayFlagsSkipTrianglesKHR | spirv.RayFlagsSkipAABBsKHR},
	{
		twoCulls,
		spirv.RayFlagsSkipTrianglesKHR | spirv.RayFlagsCullBackFacingTrianglesKHR |
			spirv.RayFlagsCullFrontFacingTrianglesKHR,
	},
	{
		twoOpacities,
		spirv.RayFlagsOpaqueKHR | spirv.RayFlagsNoOpaqueKHR | spirv.RayFlagsCullOpaqueKHR |
			spirv.RayFlagsCullNoOpaqueKHR,
	},
}

func (c checker) hitKind(in *typed.Inst) {
	const largest = 127
	if kind, _ := c.Settled(in.Arg(1)); kind > largest {
		c.Report(badHit, in, "the hit kind is %d; want at most %d", kind, largest).VUID(vuidHitKind)
	}
}

func (c checker) hitDistance(in *typed.Inst) {
	distance, known := settledFloat(c.Constant(in.Arg(1)))
	if known && (distance < 0 || math.IsNaN(distance)) {
		c.Report(badHit, in, "the hit's distance is %g, which lies on no ray", distance).VUID(vuidHitT)
	}
}
