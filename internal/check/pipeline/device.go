// What a graphics stage may and must do on a device, where Vulkan judges that only as the pipeline is created.

package pipeline

import (
	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidTessellationNeedsSize = graphicsInfo + "TessellationEvaluation-07723"
	vuidTessellationHasSize   = graphicsInfo + "TessellationEvaluation-07724"
	vuidGeometryNeedsSize     = graphicsInfo + "shaderTessellationAndGeometryPointSize-08776"
	vuidGeometryHasSize       = graphicsInfo + "Geometry-07726"
	vuidRateAndIndex          = graphicsInfo + "primitiveFragmentShadingRateWithMultipleViewports-04504"
	vuidRateAndMask           = graphicsInfo + "primitiveFragmentShadingRateWithMultipleViewports-04505"
)

var (
	pointSize = diag.Declare(diag.Rule{
		ID: "device-pipeline-point-size", Class: diag.Device,
		VUIDs: []string{vuidTessellationNeedsSize, vuidTessellationHasSize, vuidGeometryNeedsSize, vuidGeometryHasSize},
		Doc: "A tessellation or geometry stage that gives points to the rasteriser writes PointSize only with " +
			"shaderTessellationAndGeometryPointSize. With that feature and without maintenance5, it must write it.",
	})
	rateAndViewport = diag.Declare(diag.Rule{
		ID: "device-pipeline-shading-rate", Class: diag.Device, VUIDs: []string{vuidRateAndIndex, vuidRateAndMask},
		Doc: "A stage that writes ViewportIndex or ViewportMaskNV writes PrimitiveShadingRateKHR too only if the " +
			"device has primitiveFragmentShadingRateWithMultipleViewports.",
	})
)

// has reports whether a feature or a property of the device is on.
func (p *Pipeline) has(member vulkan.Member) bool { return p.device.Meets(vulkan.On(member)) }

func (p *Pipeline) holdToDevice(layout *Layout) {
	if !p.usesHeaps {
		p.countDescriptors(layout)
	}
	p.pointSize()
	for _, s := range p.stages {
		p.shadingRate(s, spirv.BuiltInViewportIndex, vuidRateAndIndex)
		p.shadingRate(s, spirv.BuiltInViewportMaskNV, vuidRateAndMask)
	}
}

func (p *Pipeline) pointSize() {
	last := p.stage(typed.Geometry)
	var points *mode
	needsSize, hasSize := vuidGeometryNeedsSize, vuidGeometryHasSize
	if last != nil {
		points = last.mode(spirv.ExecutionModeOutputPoints)
	} else {
		last, points = p.stage(typed.TessEvaluation), p.pointMode()
		needsSize, hasSize = vuidTessellationNeedsSize, vuidTessellationHasSize
	}
	if last == nil || points == nil {
		return
	}
	const feature = vulkan.ShaderTessellationAndGeometryPointSize
	size := last.output(spirv.BuiltInPointSize)
	switch {
	case !p.has(feature) && size.is(stored):
		p.report(pointSize, size.usedAt, "writing PointSize in %v needs %v", last, vulkan.On(feature)).
			vuid(hasSize).note(points.at, "%v makes points", points.kind)
	case p.has(feature) && !p.has(vulkan.Maintenance5) && !size.is(mayBeWritten) && !last.isSilent():
		p.report(pointSize, last.at, "%v gives points and never writes PointSize, which needs %v, or %v",
			last, vulkan.On(vulkan.Maintenance5), vulkan.Off(feature)).
			vuid(needsSize).note(points.at, "%v makes points", points.kind)
	}
}

// isSilent reports whether the stage is a geometry stage that emits no vertex.
func (s *stage) isSilent() bool { return s.kind == typed.Geometry && !s.emits }

func (p *Pipeline) shadingRate(s *stage, viewport spirv.BuiltIn, vuid string) {
	const property = vulkan.PrimitiveFragmentShadingRateWithMultipleViewports
	rate, choice := s.output(spirv.BuiltInPrimitiveShadingRateKHR), s.output(viewport)
	if rate.is(stored) && choice.is(stored) && !p.has(property) {
		p.report(rateAndViewport, rate.usedAt, "writing both PrimitiveShadingRateKHR and %v in %v needs %v",
			viewport, s, vulkan.On(property)).
			vuid(vuid).note(choice.usedAt, "%v is written here", viewport)
	}
}
