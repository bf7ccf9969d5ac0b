// The log keeps what the rules find, in any order, and gives it back in the module's.

package diag

import (
	"cmp"
	"slices"
)

// Header is the place of a finding about the module as a whole.
const Header = -1

// maxRepeats bounds the findings of one rule at one place, which many entry points may reach.
const maxRepeats = 8

// Finding is one breach of a rule.
type Finding struct {
	Rule    *Rule
	Message string
	VUID    string
	Notes   []Remark
	At      int // an instruction's index, or Header

}

// Remark points from a finding to a related instruction.
type Remark struct {
	Message string
	At      int
}

// Log collects findings.
type Log struct {
	findings []*Finding
	repeats  map[site]int
}

type site struct {
	rule *Rule
	at   int
}

// Add starts a finding. It returns nil once the rule has said enough about the place.
func (l *Log) Add(rule *Rule, at int) *Finding {
	if l.repeats == nil {
		l.repeats = map[site]int{}
	}
	l.repeats[site{rule, at}]++
	if l.repeats[site{rule, at}] > maxRepeats {
		return nil
	}
	f := &Finding{Rule: rule, At: at, VUID: rule.VUID}
	l.findings = append(l.findings, f)
	return f
}

// IsEmpty reports whether nothing has been found.
func (l *Log) IsEmpty() bool { return len(l.findings) == 0 }

// Findings returns the findings in module order: one for each place, rule and VUID.
func (l *Log) Findings() []*Finding {
	slices.SortStableFunc(l.findings, func(a, b *Finding) int { return cmp.Compare(a.At, b.At) })
	var kept []*Finding
	first := 0 // of those kept at the current place
	for _, f := range l.findings {
		if len(kept) > 0 && kept[first].At != f.At {
			first = len(kept)
		}
		same := func(g *Finding) bool { return g.Rule == f.Rule && g.VUID == f.VUID }
		if !slices.ContainsFunc(kept[first:], same) {
			kept = append(kept, f)
		}
	}
	return kept
}
