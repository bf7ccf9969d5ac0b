package cpu

// The group is a struct on the stack of the C entry point. It has all that a workgroup knows of its dispatch.
// The workgroup's function reads it once, and passes what the shader needs as parameters.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/ir"
)

const (
	groupError      = 0  // where to write a message
	groupEscape     = 8  // the jmp_buf that leads back to the entry point
	groupOffset     = 16 // three i64
	groupID         = 40 // this and the next two are three i32 each
	groupCounts     = 52
	groupSize       = 64
	groupDimensions = 76
	groupArguments  = 80 // a record for each of the unit's arguments

	recordData  = 0
	recordSize  = 8
	recordBytes = 16
)

// groupFields says where the group has the answers to markers.
var groupFields = [...]struct {
	marker pass.Marker
	offset int64
}{
	{pass.GroupID, groupID}, {pass.GroupCount, groupCounts}, {pass.GroupSize, groupSize},
	{pass.GlobalOffset, groupOffset}, {pass.Dimensions, groupDimensions},
}

func recordOf(argument int) int64 { return groupArguments + recordBytes*int64(argument) }

// A source is where a parameter's value comes from.
type source struct {
	from   origin
	offset int64
	typ    ir.Type
}

type origin uint8

const (
	fromGroup   origin = iota // the field at the offset
	fromPointer               // what that field points to
	fromGroupItself
	fromShared
	fromFrame
	fromTurn
	fromLocalID // in the dimension that the offset says
)

// param returns the parameter that has a source, and adds it if there is none.
func (t *target) param(u *pass.Unit, name string, s source) ir.Value {
	if t.params[s] == 0 {
		t.params[s] = u.AddNamedParam(name, s.typ)
		t.sources[t.params[s]] = s
	}
	return t.params[s]
}

// sourceArguments gives the parameters of the unit's arguments their records.
func (t *target) sourceArguments(u *pass.Unit) {
	for i, a := range u.Bindings {
		data := source{fromGroup, recordOf(i) + recordData, u.TypeOf(a.Data)}
		if a.Kind == pass.Value {
			data.from = fromPointer
		}
		t.sources[a.Data] = data
		t.sources[a.Size] = source{fromGroup, recordOf(i) + recordSize, ir.I64}
	}
}
