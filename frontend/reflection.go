// What --reflect writes. These types are also the form of its JSON, so their fields are stable.

package frontend

// Reflection is a module's interface, after specialisation. With Options.Entry, it covers that
// entry point and what it uses. Each Symbol is a name in the IR, without its @; Check leaves them empty.
type Reflection struct {
	EntryPoints   []EntryPoint   `json:"entryPoints"`
	Bindings      []Binding      `json:"bindings"`
	PushConstants []Variable     `json:"pushConstants"`
	SpecConstants []SpecConstant `json:"specConstants"`
	Structs       []Struct       `json:"structs"` // that the types above refer to
}

// EntryPoint describes an entry point.
type EntryPoint struct {
	Name          string      `json:"name"`
	Stage         string      `json:"stage"` // its execution model, such as "Fragment"
	Symbol        string      `json:"symbol,omitempty"`
	WorkgroupSize []uint64    `json:"workgroupSize,omitempty"` // x, y and z
	Inputs        []Variable  `json:"inputs"`
	Outputs       []Variable  `json:"outputs"`
	Parameters    []Parameter `json:"parameters,omitempty"` // of a kernel
	Launch        *Launch     `json:"launch,omitempty"`     // for a GPU target
	Record        *Record     `json:"record,omitempty"`     // for a vertex or a fragment shader of the cpu target
}

// Record says what a shader needs of the words in which a vertex leaves its outputs. docs/draw.md has their layout.
type Record struct {
	Words uint64 `json:"words"`
	// Integers lists the words that a fragment shader reads as integers, or as halves of 64-bit numbers.
	Integers []int `json:"integers,omitempty"`
}

// Parameter is a parameter of a kernel.
type Parameter struct {
	Name string `json:"name"`
	// Kind is value, struct, image, sampler or other; or for a pointer global, constant, local, generic or private.
	Kind string   `json:"kind"`
	Type DataType `json:"type"` // for a pointer, of what it points to
	// Size is how many bytes a value or a struct has. Only a target that runs gives it.
	Size uint64 `json:"size,omitempty"`
}

// Variable is a module-scope variable.
type Variable struct {
	Name   string   `json:"name"`
	Symbol string   `json:"symbol,omitempty"`
	Type   DataType `json:"type"`
	Slot
}

// Slot says where an input or an output, or a member of one, connects.
type Slot struct {
	Location  *uint32 `json:"location,omitempty"`
	Component uint32  `json:"component,omitempty"`
	BuiltIn   string  `json:"builtIn,omitempty"`
}

// Binding is a variable that a descriptor backs.
type Binding struct {
	Variable
	Set     uint32 `json:"set"`
	Binding uint32 `json:"binding"`
	// Kind is uniform-buffer, storage-buffer, sampler, sampled-image, combined-image-sampler, storage-image,
	// uniform-texel-buffer, storage-texel-buffer, input-attachment, acceleration-structure, tensor or other.
	Kind   string   `json:"kind"`
	Stages []string `json:"stages"` // of the entry points that use it
	Image  *Image   `json:"image,omitempty"`
}

// Image is what a shader declares of an image or a texel buffer.
type Image struct {
	Dim          string `json:"dim"` // 1D, 2D, 3D, Cube, Rect, Buffer, SubpassData or TileImageDataEXT
	Arrayed      bool   `json:"arrayed"`
	Multisampled bool   `json:"multisampled"`
	Component    string `json:"component"`        // the type of a channel, such as "float32"
	Format       string `json:"format,omitempty"` // as GLSL names it, such as "rgba8"; empty if any will do
}

// SpecConstant is a constant that Options.Spec can set. The IR has its value wherever it is used.
type SpecConstant struct {
	Name   string `json:"name"`
	Symbol string `json:"symbol,omitempty"`
	ID     uint32 `json:"id"`
	Type   string `json:"type"`
	Value  string `json:"value"` // as Options.Spec would take it
}

// DataType is a type, as arrays of an element.
type DataType struct {
	Element string  `json:"element"`          // such as "vec4<float32>"
	Struct  *int    `json:"struct,omitempty"` // the element's index in Reflection.Structs, if it is a struct
	Arrays  []Array `json:"arrays,omitempty"` // outermost first
}

// Array is one dimension of a DataType.
type Array struct {
	Length uint64 `json:"length"`           // zero for a runtime array
	Stride uint32 `json:"stride,omitempty"` // in bytes
}

// Struct is a struct type. One whose members inherit their locations from a variable is listed for that variable alone.
type Struct struct {
	Name string `json:"name"`
	// Size is where its last member ends, a runtime array taking no room. It is zero without explicit layout.
	Size    uint64   `json:"size"`
	Members []Member `json:"members"`
}

// Member is a member of a Struct.
type Member struct {
	Name         string   `json:"name"`
	Type         DataType `json:"type"`
	Offset       *uint32  `json:"offset,omitempty"`
	MatrixStride uint32   `json:"matrixStride,omitempty"`
	RowMajor     bool     `json:"rowMajor,omitempty"`
	Slot
}
