// How messages name a member of a struct.

package rule

import "github.com/spv2ir/spv2ir/internal/typed"

// MemberLabel names a member for a message, as in `member 1 ("view") of %Camera`.
func (c *Context) MemberLabel(structure typed.ID, member int) string {
	name := c.MemberName(structure, member)
	if name != "" {
		return c.Sprintf("member %d (%.80q) of %v", member, name, structure)
	}
	return c.Sprintf("member %d of %v", member, structure)
}

// TargetLabel names what a decoration is on: an id, or a member.
func (c *Context) TargetLabel(d *typed.Decoration) string {
	if d.Member == typed.NoMember {
		return c.Label(d.Target)
	}
	return c.MemberLabel(d.Target, int(d.Member))
}
