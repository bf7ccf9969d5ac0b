// The user sets specialisation constants by SpecId, as text. Each value is read as its constant's type when that
// constant is defined, so that everything folded from it has its final value.

package typed

import (
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/spv2ir/spv2ir/internal/spirv"
)

// Misfit is an instruction that is valid only with other values of specialisation constants.
type Misfit struct {
	At     *Inst  // nil if there is none
	Reason string // names the length and the constants behind it
}

// SpecID returns the number by which a constant can be set.
func (m *Module) SpecID(constant ID) (id uint32, ok bool) {
	d := m.Decoration(constant, spirv.DecorationSpecId)
	if d == nil {
		return 0, false
	}
	return d.Word(0), true
}

// UnusedOverrides returns, in order, the SpecIds that the user set and that no constant has.
func (m *Module) UnusedOverrides() []uint32 {
	if len(m.overrides) == 0 {
		return nil
	}
	unused := maps.Clone(m.overrides)
	for _, d := range m.AllDecorations() {
		if d.Kind == spirv.DecorationSpecId && m.Def(d.Target).Op.IsSpecConstant() {
			delete(unused, d.Word(0))
		}
	}
	return slices.Sorted(maps.Keys(unused))
}

// SpecSources returns the nearest constants with a SpecId that a constant is computed from. It is for
// messages, so it gives up on a long expression.
func (m *Module) SpecSources(constant ID) (sources []*Constant) {
	const mostVisits = 64
	queue := []ID{constant}
	for i := 0; i < len(queue); i++ {
		c := m.Constant(queue[i])
		_, settable := m.SpecID(queue[i])
		if settable && c.Form == Scalar {
			sources = append(sources, c)
		}
		for operand := range m.OperandIDs(m.Def(queue[i])) {
			if len(queue) < mostVisits && m.Constant(operand).Spec && !slices.Contains(queue, operand) {
				queue = append(queue, operand)
			}
		}
	}
	return sources
}

// specialize gives a specialisation constant the value that the user set, and notes whether it depends on one.
func (m *Module) specialize(c *Constant, def *Inst) {
	c.Chosen = false
	for operand := range m.OperandIDs(def) {
		c.Chosen = c.Chosen || m.Constant(operand).Chosen
	}
	id, settable := m.SpecID(c.ID)
	text, isSet := m.overrides[id]
	if !settable || !isSet || def.Op == spirv.OpSpecConstantOp {
		return
	}
	c.Chosen = true
	// A kernel's integer types have no sign, so its constants take both ranges.
	fits := c.Form == Scalar && c.parse(text, m.Has(spirv.CapabilityKernel))
	if !fits && m.SpecError == nil {
		m.SpecError = fmt.Errorf("specialisation constant %d is %s, and %q is no such value",
			id, m.Describe(c.Type), text)
	}
}

// parse sets a scalar from text, and reports whether its type can hold that.
func (c *Constant) parse(text string, signless bool) bool {
	t := c.Type
	switch {
	case t.IsBool():
		value, err := strconv.ParseBool(text)
		c.Bits = boolBits(value)
		return err == nil
	case t.IsEncodedFloat():
		return strings.HasPrefix(text, "0x") && c.parseInteger(text, false) // only its bits can be given
	case t.IsFloat():
		return c.parseFloat(text)
	}
	return c.parseInteger(text, signless)
}

func (c *Constant) parseFloat(text string) bool {
	value, err := strconv.ParseFloat(text, max(32, int(c.Type.Width)))
	bits, encoded := encodeFloat(value, c.Type)
	c.Bits = bits
	stored, _ := c.Float()
	overflows := math.IsInf(stored, 0) && !math.IsInf(value, 0)
	return err == nil && encoded && !overflows
}

func (c *Constant) parseInteger(text string, signless bool) bool {
	base := 10 // a leading 0 does not mean octal
	if strings.ContainsAny(text, "xX") {
		base = 0
	}
	value, ok := new(big.Int).SetString(text, base)
	if !ok {
		return false
	}
	width := int(c.Type.Width)
	fitsUnsigned := value.Sign() >= 0 && value.BitLen() <= width
	fitsSigned := value.BitLen() < width
	if value.Sign() < 0 {
		fitsSigned = new(big.Int).Not(value).BitLen() < width
	}
	words := make([]uint32, max(2, len(c.Words)))
	for i := range min(width, 32*len(words)) {
		words[i/32] |= uint32(value.Bit(i)) << (i % 32) // Bit gives two's complement
	}
	c.Bits = uint64(words[1])<<32 | uint64(words[0])
	if c.Words != nil {
		c.Words = words
	}
	switch {
	case signless:
		return fitsSigned || fitsUnsigned
	case c.Type.Signed:
		return fitsSigned
	}
	return fitsUnsigned
}

// Text spells a scalar constant as the user would set it.
func (c *Constant) Text() string {
	value, isIEEE := c.Float()
	switch {
	case c.Type.IsBool():
		return strconv.FormatBool(c.Bits != 0)
	case isIEEE:
		return strconv.FormatFloat(value, 'g', -1, max(32, int(c.Type.Width)))
	case c.Words != nil:
		return c.wideText()
	case c.Type.IsFloat():
		return "0x" + strconv.FormatUint(c.Bits, 16)
	case c.Type.Signed:
		return strconv.FormatInt(c.Signed(), 10)
	}
	return strconv.FormatUint(c.Bits, 10)
}

// wideText spells an integer of more than 64 bits, in hexadecimal.
func (c *Constant) wideText() string {
	value := new(big.Int)
	for _, word := range slices.Backward(c.Words) {
		value.Lsh(value, 32).Or(value, new(big.Int).SetUint64(uint64(word)))
	}
	modulus := new(big.Int).Lsh(big.NewInt(1), uint(c.Type.Width))
	value.Mod(value, modulus)
	if c.Type.Signed && value.BitLen() == int(c.Type.Width) {
		value.Sub(value, modulus)
	}
	return fmt.Sprintf("%#x", value)
}
