// The parts of vk.xml that are read.

package main

import (
	"encoding/xml"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
)

// registry is the part of vk.xml that describes devices.
type registry struct {
	Comments     []string    `xml:"comment"`
	Types        []typeDef   `xml:"types>type"`
	Enums        []enumGroup `xml:"enums"`
	Versions     []provider  `xml:"feature"`
	Extensions   []provider  `xml:"extensions>extension"`
	SPIRVExts    []spirvItem `xml:"spirvextensions>spirvextension"`
	Capabilities []spirvItem `xml:"spirvcapabilities>spirvcapability"`

	release string
}

type typeDef struct {
	Name    string      `xml:"name,attr"`
	Alias   string      `xml:"alias,attr"`
	Extends string      `xml:"structextends,attr"`
	Members []memberDef `xml:"member"`
}

type memberDef struct {
	API       string `xml:"api,attr"`
	LimitType string `xml:"limittype,attr"`
	Type      string `xml:"type"`
	Name      string `xml:"name"`
	Suffix    string `xml:",chardata"` // holds an array's length
}

type enumGroup struct {
	Name  string    `xml:"name,attr"`
	Enums []enumDef `xml:"enum"`
}

type enumDef struct {
	Name    string `xml:"name,attr"`
	Alias   string `xml:"alias,attr"`
	Extends string `xml:"extends,attr"`
	Value   string `xml:"value,attr"`
	Bit     *uint  `xml:"bitpos,attr"`
}

// provider is a core version or an extension.
type provider struct {
	Name      string        `xml:"name,attr"`
	API       string        `xml:"api,attr"`
	Supported string        `xml:"supported,attr"`
	Depends   string        `xml:"depends,attr"`
	Requires  []requirement `xml:"require"`
}

// requirement is a group of things that a provider brings, if Depends holds.
type requirement struct {
	Depends  string    `xml:"depends,attr"`
	Types    []typeDef `xml:"type"`
	Enums    []enumDef `xml:"enum"`
	Features []struct {
		Name   string `xml:"name,attr"`
		Struct string `xml:"struct,attr"`
	} `xml:"feature"`
}

func (p *provider) types() (all []typeDef) {
	for _, group := range p.Requires {
		all = append(all, group.Types...)
	}
	return all
}

type spirvItem struct {
	Name    string `xml:"name,attr"`
	Enables []struct {
		Version   string `xml:"version,attr"`
		Extension string `xml:"extension,attr"`
		Struct    string `xml:"struct,attr"`
		Feature   string `xml:"feature,attr"`
		Property  string `xml:"property,attr"`
		Member    string `xml:"member,attr"`
		Value     string `xml:"value,attr"`
	} `xml:"enable"`
}

func readRegistry(path string) *registry {
	data, err := os.ReadFile(path)
	check(err)
	r := &registry{}
	check(xml.Unmarshal(data, r))

	version := regexp.MustCompile(`VK_MAKE_API_VERSION</type>\(0, (\d), (\d), VK_HEADER_VERSION`).FindSubmatch(data)
	patch := regexp.MustCompile(`VK_HEADER_VERSION</name> (\d+)`).FindSubmatch(data)
	r.release = fmt.Sprintf("%s.%s.%s", version[1], version[2], patch[1])
	r.Versions = slices.DeleteFunc(r.Versions, func(p provider) bool { return !lists(p.API, "vulkan") })
	r.Extensions = slices.DeleteFunc(r.Extensions, func(p provider) bool { return !lists(p.Supported, "vulkan") })
	slices.SortFunc(r.Extensions, func(a, b provider) int { return strings.Compare(a.Name, b.Name) })
	return r
}

func lists(commaSeparated, item string) bool {
	return slices.Contains(strings.Split(commaSeparated, ","), item)
}

// minor returns the N of a name that ends in VERSION_1_N.
func minor(version string) int { return int(version[len(version)-1] - '0') }

// lowestVersion returns the minor number of the oldest Vulkan in which a `depends`
// expression can hold. Comma is "or", plus is "and", and both bind left to right.
func (r *registry) lowestVersion(depends string) int {
	tokens := regexp.MustCompile(`[(),+]|[^(),+]+`).FindAllString(depends, -1)
	var expression func() int
	expression = func() (result int) {
		for operator := "+"; len(tokens) > 0; {
			token, value := tokens[0], 0
			tokens = tokens[1:]
			switch {
			case token == ")":
				return result
			case token == "," || token == "+":
				operator = token
				continue
			case token == "(":
				value = expression()
			case strings.Contains(token, "_VERSION_1_"):
				value = minor(token)
			default:
				i := slices.IndexFunc(r.Extensions, func(p provider) bool { return p.Name == token })
				if i >= 0 {
					value = r.lowestVersion(r.Extensions[i].Depends)
				}
			}
			if operator == "+" {
				result = max(result, value)
			} else {
				result = min(result, value)
			}
		}
		return result
	}
	return expression()
}
