// An array's length has 64 bits, so a size or a count can pass any integer. All arithmetic on them
// stops at Huge instead of wrapping around to a small number.

package typed

import "math/bits"

// Huge is where sizes and counts saturate. It is past every limit, and a few can be added without overflow.
const Huge = 1 << 60

// Times returns a times b, or Huge if that is less.
func Times(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	if high != 0 {
		return Huge
	}
	return min(low, Huge)
}

// Plus returns a plus b, or Huge if that is less.
func Plus(a, b uint64) uint64 { return min(min(a, Huge)+min(b, Huge), Huge) }

// RoundUp returns the first multiple of align that is at least n, or Huge if that is less.
func RoundUp(n, align uint64) uint64 { return min((min(n, Huge)+align-1)/align*align, Huge) }
