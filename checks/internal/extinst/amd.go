package extinst

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
)

// Lowering computes the minima, maxima and medians itself. The other AMD instructions become
// calls that take whatever types they are given.
func amd(set spirv.ExtSet, number uint32) *signature {
	switch {
	case set != spirv.SetAMDTrinary:
		return nil
	case number == spirv.ExtFMin3AMD || number == spirv.ExtFMax3AMD || number == spirv.ExtFMid3AMD:
		return &floatwise
	}
	return &intwise
}
