package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/testtool"
)

var randomShaders = flag.Int("shaders", 8, "how many random shaders to run")

// lanes is a set of the invocations of the one workgroup.
type lanes uint64

const randomInvocations = 40

// machine runs a random shader in lockstep, which is what its GLSL means.
type machine struct {
	subgroup            int
	frame               *[randomInvocations][12]uint32 // variables, then loop counters
	private             [randomInvocations][4]uint32
	broke, skipped, out lanes // have left by break, continue and return
}

func (s lanes) each(f func(i int)) {
	for i := range randomInvocations {
		if s>>i&1 != 0 {
			f(i)
		}
	}
}

type expression struct {
	text  string
	value func(m *machine, i int) uint32
}

func (e expression) holds(m *machine, active lanes) (s lanes) {
	active.each(func(i int) { s |= lanes(e.value(m, i)&1) << i })
	return s
}

// A statement returns the lanes that reach its end.
type statement struct {
	text string
	run  func(m *machine, active lanes) lanes
}

// scope says what may stand at a point.
type scope struct {
	depth, counters     int
	together            bool // all invocations are here, so a barrier may be
	mayLeave, mayReturn bool
}

type generator struct {
	*rand.Rand
	subgroups, barriers bool
	functions           []statement
	waits               []bool // by function
}

const randomVariables = 4

func slotExpression(k int) expression {
	return expression{fmt.Sprint("v", k), func(m *machine, i int) uint32 { return m.frame[i][k] }}
}

// expression is the same in all lanes, if asked, as long as they are in the same iterations.
func (g *generator) expression(s scope, uniform bool, depth int) expression {
	switch choice := g.IntN(9); {
	case depth > 0 && choice < 4:
		x, y, n := g.expression(s, uniform, depth-1), g.expression(s, uniform, depth-1), g.Uint32N(4)
		return expression{
			fmt.Sprintf("((%s * 5u + %s) >> %du)", x.text, y.text, n),
			func(m *machine, i int) uint32 { return (x.value(m, i)*5 + y.value(m, i)) >> n },
		}
	case depth > 0 && choice == 4:
		x := g.expression(s, uniform, depth-1)
		return expression{"table[" + x.text + " & 63u]", func(m *machine, i int) uint32 { return tableEntry(x.value(m, i) & 63) }}
	case s.counters > 0 && g.IntN(3) == 0:
		return slotExpression(randomVariables + g.IntN(s.counters))
	case uniform:
		n := g.Uint32N(64)
		return expression{fmt.Sprintf("table[%d]", n), func(*machine, int) uint32 { return tableEntry(n) }}
	case choice == 5:
		return expression{"id", func(_ *machine, i int) uint32 { return uint32(i) }}
	case choice == 6:
		x := slotExpression(g.IntN(randomVariables))
		return expression{"own[" + x.text + " & 3u]", func(m *machine, i int) uint32 { return m.private[i][x.value(m, i)&3] }}
	}
	return slotExpression(g.IntN(randomVariables))
}

func tableEntry(i uint32) uint32 { return (i + 1) * 2654435761 >> 7 }

// assign gives a variable a value that may depend on all active lanes.
func assign(k int, text string, value func(m *machine, active lanes, i int) uint32) statement {
	return statement{strings.ReplaceAll(text, "@", fmt.Sprint("v", k)), func(m *machine, active lanes) lanes {
		var values [randomInvocations]uint32
		active.each(func(i int) { values[i] = value(m, active, i) })
		active.each(func(i int) { m.frame[i][k] = values[i] })
		return active
	}}
}

func (g *generator) simple(s scope) statement {
	k, x := g.IntN(randomVariables), g.expression(s, g.IntN(4) == 0, 2)
	switch choice := g.IntN(8); {
	case choice < 3 && g.subgroups:
		name := []string{"subgroupAdd", "subgroupExclusiveAdd"}[choice&1]
		return assign(k, "@ += "+name+"("+x.text+");\n", func(m *machine, active lanes, i int) uint32 {
			sum := m.frame[i][k]
			active.each(func(j int) {
				if j/m.subgroup == i/m.subgroup && (choice&1 == 0 || j < i) {
					sum += x.value(m, j)
				}
			})
			return sum
		})
	case choice < 5 && g.barriers && s.together:
		text := fmt.Sprintf("posted[id] = %s; barrier(); @ ^= posted[(id + 13u) %% %du]; barrier();\n", x.text, randomInvocations)
		return assign(k, text, func(m *machine, _ lanes, i int) uint32 { return m.frame[i][k] ^ x.value(m, (i+13)%randomInvocations) })
	case choice == 5:
		return statement{fmt.Sprintf("own[v%d & 3u] += %s;\n", k, x.text), func(m *machine, active lanes) lanes {
			active.each(func(i int) { m.private[i][m.frame[i][k]&3] += x.value(m, i) })
			return active
		}}
	case choice == 6:
		return assign(k, "@ = "+x.text+";\n", func(m *machine, _ lanes, i int) uint32 { return x.value(m, i) })
	}
	return assign(k, "@ = @ * 3u + "+x.text+";\n", func(m *machine, _ lanes, i int) uint32 { return m.frame[i][k]*3 + x.value(m, i) })
}

func (g *generator) block(s scope) statement {
	var parts []statement
	text := "{\n"
	for range 1 + g.IntN(3) {
		parts = append(parts, g.statement(s))
		text += parts[len(parts)-1].text
	}
	return statement{text + "}\n", func(m *machine, active lanes) lanes {
		for _, part := range parts {
			active = part.run(m, active)
		}
		return active
	}}
}

func (g *generator) statement(s scope) statement {
	if s.depth == 0 {
		return g.simple(s)
	}
	s.depth--
	uniform := g.IntN(2) == 0
	x, inner := g.expression(s, uniform, 1), s
	inner.together = s.together && uniform
	switch choice := g.IntN(10); {
	case choice < 2:
		then, otherwise := g.block(inner), g.block(inner)
		return statement{"if ((" + x.text + " & 1u) != 0u) " + then.text + "else " + otherwise.text, func(m *machine, active lanes) lanes {
			taken := x.holds(m, active)
			return then.run(m, taken) | otherwise.run(m, active&^taken)
		}}
	case choice < 5:
		return g.loop(inner, x)
	case choice < 8 && (s.mayLeave || s.mayReturn):
		return g.exit(inner, x)
	case choice == 8:
		inner.mayLeave = false // a break would leave the switch
		odd, rest := g.block(inner), g.block(inner)
		text := "switch (" + x.text + " & 3u) { case 1u: case 3u: " + odd.text + "break; default: " + rest.text + "}\n"
		return statement{text, func(m *machine, active lanes) lanes {
			taken := x.holds(m, active)
			return odd.run(m, taken) | rest.run(m, active&^taken)
		}}
	case len(g.functions) > 0:
		if f := g.IntN(len(g.functions)); s.together || !g.waits[f] {
			return g.call(f, x)
		}
	}
	return g.simple(s)
}

func (g *generator) loop(s scope, bound expression) statement {
	k := randomVariables + s.counters
	if s.counters++; g.IntN(2) == 0 {
		s.together = false
	}
	s.mayLeave = !s.together
	body := g.block(s)
	text := strings.ReplaceAll("for (uint @ = 0u; @ <= ("+bound.text+" & 3u); @++) ", "@", fmt.Sprint("v", k))
	return statement{text + body.text, func(m *machine, active lanes) (done lanes) {
		broke, skipped := m.broke, m.skipped
		for n := uint32(0); active != 0; n++ {
			active.each(func(i int) {
				if m.frame[i][k] = n; n > bound.value(m, i)&3 {
					done |= 1 << i
				}
			})
			m.broke, m.skipped = 0, 0
			active = body.run(m, active&^done)
			active, done = active|m.skipped, done|m.broke
		}
		m.broke, m.skipped = broke, skipped
		return done
	}}
}

func (g *generator) exit(s scope, condition expression) statement {
	word, before := "return v0 + v1 + v2 + v3", g.simple(s)
	if s.mayLeave && (!s.mayReturn || g.IntN(3) > 0) {
		word = []string{"break", "continue"}[g.IntN(2)]
	}
	return statement{"if ((" + condition.text + " & 1u) != 0u) {\n" + before.text + word + ";\n}\n", func(m *machine, active lanes) lanes {
		taken := before.run(m, condition.holds(m, active))
		*map[byte]*lanes{'b': &m.broke, 'c': &m.skipped, 'r': &m.out}[word[0]] |= taken
		return active &^ taken
	}}
}

const randomPrologue = "uint v1 = id, v2 = 7u, v3 = v0 ^ 9u;\n"

func (g *generator) call(f int, x expression) statement {
	k, body := g.IntN(randomVariables), g.functions[f]
	return statement{fmt.Sprintf("v%d = f%d(%s);\n", k, f, x.text), func(m *machine, active lanes) lanes {
		caller, own := m.frame, new([randomInvocations][12]uint32)
		active.each(func(i int) { own[i] = [12]uint32{x.value(m, i), uint32(i), 7, x.value(m, i) ^ 9} })
		m.frame = own
		body.run(m, active)
		active.each(func(i int) { caller[i][k] = own[i][0] + own[i][1] + own[i][2] + own[i][3] })
		m.frame = caller
		return active
	}}
}

func (g *generator) shader() (source string, main statement) {
	source = fmt.Sprintf(`#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 10, local_size_y = 4) in;
layout(binding = 0) buffer Table { uint table[64]; uint result[]; };
shared uint posted[%d];
uint own[4] = uint[](0u, 0u, 0u, 0u);
#define id gl_LocalInvocationIndex
`, randomInvocations)
	for f, waits := range []bool{false, g.barriers, false, g.barriers} {
		g.functions = append(g.functions, g.block(scope{depth: 3, together: waits, mayReturn: !waits}))
		g.waits = append(g.waits, waits)
		source += fmt.Sprintf("uint f%d(uint v0) {\n%s%sreturn v0 + v1 + v2 + v3;\n}\n", f, randomPrologue, g.functions[f].text)
	}
	first, second := g.call(3, slotExpression(0)), g.call(2, slotExpression(0))
	source += "void main() {\nuint v0 = 0u, v1 = 0u, v2 = 0u, v3 = 0u;\n" + first.text + second.text +
		"result[id] = v0 + v1 + v2 + v3 + own[0] + own[1] + own[2] + own[3];\n}\n"
	return source, statement{run: func(m *machine, all lanes) lanes { return second.run(m, first.run(m, all)) }}
}

// A randomCase is a shader, with its one buffer before and after a run.
type randomCase struct {
	source, module string
	before, after  []uint32
	flags          []string
}

func newRandomCase(t *testing.T, seed int) randomCase {
	g := generator{Rand: rand.New(rand.NewPCG(1, uint64(seed))), subgroups: seed&1 != 0, barriers: seed&2 != 0}
	source, main := g.shader()
	m := machine{subgroup: []int{8, 4, 16, 32, 1}[g.IntN(5)], frame: new([randomInvocations][12]uint32)}
	main.run(&m, 1<<randomInvocations-1)

	c := randomCase{source: source}
	for i := range uint32(64) {
		c.after = append(c.after, tableEntry(i))
	}
	c.before = slices.Concat(c.after, make([]uint32, randomInvocations))
	for i, v := range m.frame {
		own := m.private[i]
		c.after = append(c.after, v[0]+v[1]+v[2]+v[3]+own[0]+own[1]+own[2]+own[3])
	}
	c.module = compileGLSL(t, source, []string{"-V", "-V", "-g", "-gVS"}[g.IntN(4)])
	optimizer, err := exec.LookPath("spirv-opt")
	if err == nil && seed&4 != 0 { // for phis in place of variables
		toolOutput(t, optimizer, "--ssa-rewrite", "--eliminate-dead-code-aggressive", c.module, "-o", c.module)
	}
	c.flags = []string{"--subgroup-size", strconv.Itoa(m.subgroup), "--unchecked=" + strconv.FormatBool(g.IntN(2) == 0)}
	return c
}

// TestRandomShadersMeanWhatLockstepDoes covers masks, reconvergence and barriers together.
func TestRandomShadersMeanWhatLockstepDoes(t *testing.T) {
	testtool.Clang(t)
	for seed := range *randomShaders {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			t.Parallel()
			c := newRandomCase(t, seed)
			opt, err := exec.LookPath("opt-19")
			if err == nil { // clang would drop broken debug information quietly
				toolOutput(t, opt, "-disable-auto-upgrade-debug-info", "-passes=verify", "-disable-output", lowerForCPU(t, c.module))
			}
			onCPU := device{"spv2ir", "run", "--timeout=60"}
			require.Equal(t, c.after, onCPU.run(t, c.module, c.before, c.flags...), c.source)
		})
	}
}
