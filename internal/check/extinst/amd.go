// The signatures of AMD's small instruction sets.

package extinst

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/spirv"
)

var (
	direction     = [3]operand{{shape: rule.Float | rule.W32 | rule.Vec3}}
	cubeFaceIndex = signature{rule.Float | rule.W32, direction}
	cubeFaceCoord = signature{float32x2, direction}
)

// amd has the instructions that lowering computes. The rest become calls, which take the types that they are given.
func amd(set spirv.ExtSet, number uint32) *signature {
	switch {
	case set == spirv.SetAMDGcn && number == spirv.ExtCubeFaceIndexAMD:
		return &cubeFaceIndex
	case set == spirv.SetAMDGcn && number == spirv.ExtCubeFaceCoordAMD:
		return &cubeFaceCoord
	case set != spirv.SetAMDTrinary:
		return nil
	case number == spirv.ExtFMin3AMD || number == spirv.ExtFMax3AMD || number == spirv.ExtFMid3AMD:
		return &floatwise
	}
	return &intwise
}
