/* Measures results of OpenCL's functions against C's long double functions.
 *
 *   ulps FUNCTION DIGITS MAX_EXPONENT
 *
 * The last two describe the results' type, as FLT_MANT_DIG and FLT_MAX_EXP do. It reads rows of four doubles:
 * x, y, n and the result. For each it writes two doubles: the error in units in the last place, and the right result.
 * What C lacks is defined here from the OpenCL SPIR-V environment's list of edge cases. */

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef long double real;

static const real pi = 3.14159265358979323846264338327950288L;
static int digits, max_exponent;

/* The distance between the two numbers of the type that lie around x. */
static real ulp(real x) {
  int exponent = x == 0 ? INT_MIN : ilogbl(x), least = 2 - max_exponent;
  return ldexpl(1, (exponent > least ? exponent : least) - digits + 1);
}

static int is_odd(real n) { return fabsl(fmodl(n, 2)) == 1; }

static real sin_pi(real x) {
  real n = roundl(x), sine = sinl(pi * (x - n));
  if (sine == 0) return copysignl(0, x);
  return is_odd(n) ? -sine : sine;
}

static real cos_pi(real x) {
  real n = roundl(x), cosine = sinl(pi * (0.5L - fabsl(x - n)));
  return is_odd(n) && cosine != 0 ? -cosine : cosine;
}

static real power_r(real x, real y) {
  if (isnan(x) || isnan(y) || x < 0) return NAN;
  if (y == 0 && (x == 0 || isinf(x))) return NAN;
  return x == 1 && isinf(y) ? NAN : powl(fabsl(x), y);
}

static real root_n(real x, real n) {
  if (n == 0 || (x < 0 && !is_odd(n))) return NAN;
  real root = powl(fabsl(x), 1 / n);
  return is_odd(n) ? copysignl(root, x) : root;
}

static real fraction(real x) {
  if (x == 0 || isinf(x)) return copysignl(0, x);
  return isnan(x) ? x : fminl(x - floorl(x), 1 - ulp(0.5L));
}

static real next_after(real x, real y) {
  if (isnan(x) || isnan(y)) return NAN;
  if (x == y) return y;
  real from = isinf(x) ? copysignl(ldexpl(1, max_exponent), x) : x, towards = nextafterl(from, y);
  real next = from + copysignl(ulp(towards), towards - from);
  return next == 0 ? copysignl(0, x) : next;
}

/* Long division, which keeps the last seven bits of the nearest quotient. */
static real quotient(real x, real y) {
  if (isnan(remainderl(x, y)) || isinf(y)) return 0;
  real rest = fabsl(x);
  unsigned bits = 0;
  for (int shift = x == 0 ? -1 : ilogbl(x) - ilogbl(y); shift >= 0; shift--) {
    int fits = rest >= ldexpl(fabsl(y), shift);
    if (fits) rest -= ldexpl(fabsl(y), shift);
    bits = 2 * bits + fits;
  }
  if (2 * rest > fabsl(y) || (2 * rest == fabsl(y) && bits % 2)) bits++;
  int last = bits % 128;
  return signbit(x) != signbit(y) ? -last : last;
}

static real sign_of_gamma(real x) {
  if (x > 0) return 1;
  if (isnan(x) || x == floorl(x)) return 0;
  return is_odd(floorl(x)) ? -1 : 1;
}

static real significand_of(real x) { return frexpl(x, &(int){0}); }
static real exponent_of(real x) { return isfinite(x) && x != 0 ? ilogbl(x) + 1 : 0; }

#define IS(function, result) if (!strcmp(name, #function)) return result
#define C1(function) IS(function, function##l(x))
#define C2(function) IS(function, function##l(x, y))

static real reference(const char *name, real x, real y, real n) {
  C1(acos); C1(acosh); C1(asin); C1(asinh); C1(atan); C1(atanh); C1(cos); C1(cosh); C1(sin); C1(sinh); C1(tan);
  C1(tanh); C1(exp); C1(exp2); C1(expm1); C1(log); C1(log2); C1(log10); C1(log1p); C1(logb); C1(erf); C1(erfc);
  C1(cbrt); C1(sqrt); C1(tgamma); C1(lgamma); C1(floor); C1(ceil); C1(trunc); C1(round); C1(rint);
  C2(atan2); C2(hypot); C2(pow); C2(fmod); C2(remainder); C2(fdim);
  IS(acospi, acosl(x) / pi);
  IS(asinpi, asinl(x) / pi);
  IS(atanpi, atanl(x) / pi);
  IS(atan2pi, atan2l(x, y) / pi);
  IS(sinpi, sin_pi(x));
  IS(cospi, cos_pi(x));
  IS(tanpi, sin_pi(x) / cos_pi(x));
  IS(exp10, powl(10, x));
  IS(pown, powl(x, n));
  IS(powr, power_r(x, y));
  IS(rootn, root_n(x, n));
  IS(rsqrt, 1 / sqrtl(x));
  IS(recip, 1 / x);
  IS(divide, x / y);
  IS(degrees, x * 180 / pi);
  IS(radians, x * pi / 180);
  IS(ldexp, ldexpl(x, n));
  IS(fract, fraction(x));
  IS(modf, modfl(x, &(real){0}));
  IS(frexp, significand_of(x));
  IS(exponent, exponent_of(x));
  IS(ilogb, x == 0 ? INT_MIN : isfinite(x) ? ilogbl(x) : INT_MAX);
  IS(nextafter, next_after(x, y));
  IS(quotient, quotient(x, y));
  IS(sign_of_gamma, sign_of_gamma(x));
  IS(maxmag, fabsl(x) > fabsl(y) ? x : fabsl(y) > fabsl(x) ? y : fmaxl(x, y));
  IS(minmag, fabsl(x) < fabsl(y) ? x : fabsl(y) < fabsl(x) ? y : fminl(x, y));
  fprintf(stderr, "no function %s\n", name);
  exit(2);
}

/* An overflow counts as the number that would follow the largest. */
static real clamped(real x) { return copysignl(fminl(fabsl(x), ldexpl(1, max_exponent)), x); }

/* A result that the specification prescribes must be exact, with the sign of its zero. */
static real error_of(real got, real want, int is_edge) {
  if (isnan(got) || isnan(want)) return isnan(got) && isnan(want) ? 0 : INFINITY;
  int is_prescribed = want == 0 || (is_edge && (isinf(want) || fmodl(want, ulp(want)) == 0));
  if (is_prescribed) return got == want && !signbit(got) == !signbit(want) ? 0 : INFINITY;
  return fabsl(clamped(got) - clamped(want)) / ulp(clamped(want));
}

int main(int argc, char **argv) {
  if (argc != 4) return 2;
  digits = atoi(argv[2]);
  max_exponent = atoi(argv[3]);
  if (digits + 8 > LDBL_MANT_DIG) return 77; /* this machine has no better type to measure with */
  for (double row[4]; fread(row, sizeof row, 1, stdin) == 1;) {
    real want = reference(argv[1], row[0], row[1], row[2]);
    double answer[] = {error_of(row[3], want, row[0] == 0 || isinf(row[0])), want};
    fwrite(answer, sizeof answer, 1, stdout);
  }
}
