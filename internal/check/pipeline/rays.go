// Which ray tracing stage calls which is decided as rays are traced. So the modules show only one fault: that a stage
// takes data of a type which no stage of the pipeline passes. It matters only if that stage is called, and shipped
// shaders commit it, so it is a note.

package pipeline

import (
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var unpassedData = diag.Declare(diag.Rule{
	ID: "pipeline-ray-data", Class: diag.Note, VUID: rayInfo + "pStages-03426",
	Doc: "The payload or the callable data that a ray tracing stage takes has a type that some stage passes. " +
		"Hit attributes have the type that some intersection stage gives, or are a triangle's two 32-bit floats.",
})

// passedData has the types of what stages pass, by the storage class that takes it.
type passedData map[passedType]bool

type passedType struct {
	takenAs spirv.StorageClass
	shape   uint64
}

// addPassedData looks at all of a module's variables, because NVIDIA's instructions choose one by its Location.
func (s *summarizer) addPassedData(passed passedData) {
	for _, v := range s.Variables {
		switch s.class(v.ID) {
		case spirv.StorageClassRayPayloadKHR:
			passed[passedType{spirv.StorageClassIncomingRayPayloadKHR, s.measure(s.DataType(v.ID)).shape}] = true
		case spirv.StorageClassCallableDataKHR:
			passed[passedType{spirv.StorageClassIncomingCallableDataKHR, s.measure(s.DataType(v.ID)).shape}] = true
		}
	}
}

func (s *summarizer) addIncomingData(out *stage, ep *typed.EntryPoint) {
	for _, id := range s.Globals(ep) {
		t := s.DataType(id)
		switch s.class(id) {
		case spirv.StorageClassIncomingRayPayloadKHR, spirv.StorageClassIncomingCallableDataKHR:
			out.incoming = append(out.incoming, s.variable(id, t))
		case spirv.StorageClassHitAttributeKHR:
			if !isBarycentric(t) {
				out.incoming = append(out.incoming, s.variable(id, t))
			}
		}
	}
}

// isBarycentric takes a struct around the two floats too, which is how HLSL declares them.
func isBarycentric(t *typed.Type) bool {
	if t.IsStruct() && len(t.Members) == 1 {
		t = t.Members[0].Type
	}
	return t.IsVector() && t.Len == 2 && t.Holds == typed.HoldsFloat32
}

func (p *Pipeline) rayData() {
	if p.present&typed.RayGeneration == 0 {
		return // it is a library, and the callers are elsewhere
	}
	for _, s := range p.stages { // Intersection stages come before those that take their attributes.
		for _, v := range s.incoming {
			taken := passedType{v.class, v.shape}
			switch {
			case s.kind == typed.Intersection:
				p.passed[taken] = true
			case !p.passed[taken]:
				p.report(unpassedData, v.at, "%v takes %s as %v, but no stage of the pipeline passes %s",
					s, v.label, v.class, v.typeName)
			}
		}
	}
}
