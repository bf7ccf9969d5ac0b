// What a module needs of any Vulkan device, and how that is written as text.

package checks

import (
	"fmt"
	"io"
	"strings"

	"github.com/spv2ir/spv2ir/internal/inert"
)

// Requirements is what a module needs of any device. A device of that version
// or later passes the check exactly when it meets every need.
type Requirements struct {
	Version string `json:"version"` // the lowest Vulkan, such as "1.1"
	Needs   []Need `json:"needs"`
}

// Need is one demand on a device, with the first instruction that makes it.
type Need struct {
	AnyOf    []Condition `json:"anyOf"`  // one is enough
	Reason   string      `json:"reason"` // such as "capability Int64"
	Rule     string      `json:"rule"`
	VUID     string      `json:"vuid,omitempty"`
	Location Location    `json:"location"`
}

// Condition is one thing that a device can offer. Its names are those that Device takes.
type Condition struct {
	// Kind says what holds of Name: it is the least "version"; an "extension", "feature" or Boolean
	// "property" that is on; a limit "at-least" or "at-most" Value; a property with the "flag" Flag;
	// or it is off, for "no-extension" and "no-feature".
	Kind  string `json:"kind"`
	Name  string `json:"name"`
	Value int64  `json:"value,omitempty"`
	Flag  string `json:"flag,omitempty"`
	// From lists the version and the extensions of which any one brings the feature or property.
	From []string `json:"from,omitempty"`
	// Guaranteed marks a limit or flag that the specification already promises at the lowest version.
	Guaranteed bool `json:"guaranteed,omitempty"`
}

func (c *Condition) text() string {
	text := c.Kind + " " + c.Name
	switch c.Kind {
	case "version":
		text = "Vulkan " + c.Name
	case "at-least":
		text = fmt.Sprintf("limit %s >= %d", c.Name, c.Value)
	case "at-most":
		text = fmt.Sprintf("limit %s <= %d", c.Name, c.Value)
	case "flag":
		text = fmt.Sprintf("property %s with %s", c.Name, c.Flag)
	case "no-extension", "no-feature":
		text = "no " + strings.TrimPrefix(text, "no-")
	}
	switch {
	case c.Guaranteed:
		text += " (guaranteed)"
	case c.From != nil:
		text += " (from " + strings.Join(c.From, " or ") + ")"
	}
	return text
}

// WriteRequirements writes a report's requirements, if it has any, as text. Text from the module is escaped.
func WriteRequirements(w io.Writer, report Report) error {
	if report.Requirements == nil {
		return nil
	}
	p := textPrinter{input: report.Input}
	fmt.Fprintf(&p.Builder, "%s: Vulkan %s or later\n", inert.Text(report.Input), report.Requirements.Version)
	for _, need := range report.Requirements.Needs {
		for i := range need.AnyOf {
			fmt.Fprintf(&p.Builder, "  %s%s\n", strings.Repeat("  or ", min(i, 1)), need.AnyOf[i].text())
		}
		fmt.Fprintf(&p.Builder, "      for %s", inert.Text(need.Reason))
		if need.Location.Instruction != "" {
			fmt.Fprintf(&p.Builder, ", at %s: %s",
				inert.Text(p.position(need.Location)), inert.Text(need.Location.Instruction))
		}
		p.WriteByte('\n')
	}
	_, err := io.WriteString(w, p.String())
	return err
}
