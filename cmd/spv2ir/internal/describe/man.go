// The manual page, in roff.

package describe

import (
	"fmt"
	"strings"
)

// roffEscaper keeps what a reader may copy to a shell from becoming typographer's marks.
var roffEscaper = strings.NewReplacer(`\`, `\e`, `-`, `\-`, `'`, `\(aq`, `"`, `\(dq`)

// roff returns one line of text, which starts with nothing that would make it a request.
func roff(text string) string { return `\&` + roffEscaper.Replace(text) }

// Man returns the program's manual page.
func (p *Program) Man() string {
	var out strings.Builder
	fmt.Fprintf(&out, ".TH %s 1 \"\" \"%s\"\n.nh\n.ad l\n", strings.ToUpper(p.Name), roff(p.Name+" "+p.Version))
	fmt.Fprintf(&out, ".SH NAME\n%s \\- %s\n", p.Name, roffEscaper.Replace(p.Summary))
	fmt.Fprintf(&out, ".SH SYNOPSIS\n.B %s\n%s\n", p.Name, roff(p.Arguments))
	for _, command := range p.Subcommands {
		fmt.Fprintf(&out, ".br\n.B %s %s\n%s\n", p.Name, command.Name, roff(command.Arguments))
	}
	manSection(&out, Section{"description", p.Details})
	manSection(&out, Section{"options", ""})
	manFlags(&out, p.Flags, nil)
	for _, command := range p.Subcommands {
		manSection(&out, Section{p.Name + " " + command.Name, command.Details})
		manFlags(&out, command.Flags, p.Flags)
	}
	for _, section := range p.Sections {
		manSection(&out, section)
	}
	return out.String()
}

func manSection(out *strings.Builder, section Section) {
	fmt.Fprintf(out, ".SH %s\n", strings.ToUpper(section.Title))
	for i, paragraph := range strings.Split(strings.TrimRight(section.Text, "\n"), "\n\n") {
		if i > 0 {
			out.WriteString(".PP\n")
		}
		for line := range strings.Lines(paragraph) {
			line = strings.TrimRight(line, "\n")
			if strings.HasPrefix(line, " ") {
				fmt.Fprintf(out, ".nf\n%s\n.fi\n", roff(line))
			} else {
				fmt.Fprintf(out, "%s\n", roff(line))
			}
		}
	}
}

// manFlags describes flags. Those that the page has described already are only named.
func manFlags(out *strings.Builder, flags, earlier []Flag) {
	described := map[[2]string]bool{}
	for _, flag := range earlier {
		described[[2]string{flag.Name, flag.Help}] = true
	}
	var named []string
	for _, flag := range flags {
		if described[[2]string{flag.Name, flag.Help}] {
			named = append(named, "--"+flag.Name)
			continue
		}
		spellings := roff(strings.Join(flag.spellings(), ", "))
		fmt.Fprintf(out, ".TP\n\\fB%s\\fR \\fI%s\\fR\n%s\n", spellings, roff(flag.Placeholder), roff(flag.Help))
	}
	if named != nil {
		fmt.Fprintf(out, ".PP\n%s\n", roff("As above: "+strings.Join(named, ", ")+"."))
	}
}
