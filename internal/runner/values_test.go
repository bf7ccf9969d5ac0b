package runner

import (
	"encoding/hex"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTypedValues(t *testing.T) {
	for source, want := range map[string]string{
		"u8:1, 0xff,010":         "01ff0a",
		"i16:-2":                 "feff",
		"u32:2,f32:0.5,1,zero:3": "020000000000003f0000803f000000",
		"f16:1,-0,65504,6e-8":    "003c0080ff7b0100",
		"f16:2049,2051,inf":      "00680268007c",
		"f64:1":                  "000000000000f03f",
		"zero:0":                 "",
	} {
		data, err := Contents(source)
		require.NoError(t, err, source)
		assert.Equal(t, want, hex.EncodeToString(data), source)
	}
}

func TestBadValuesAreNamed(t *testing.T) {
	for source, want := range map[string]string{
		"u8:256":           `"256" is not a value of type u8`,
		"u32:-1":           `"-1" is not a value of type u32`,
		"f32:1,,2":         `"" is not a value of type f32`,
		"f16:65520":        `"65520" is not a value of type f16`,
		"f32:1,int:2":      `"int" is not a type`,
		"zero:99999999999": "is not a number of bytes",
		"float:1,2":        "values start with",
		"absent.bin":       "absent.bin",
	} {
		_, err := Contents(source)
		assert.ErrorContains(t, err, want, source)
	}
}

func TestAFileMayHaveAColonInItsName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "f32:1")
	require.NoError(t, os.WriteFile(path, []byte("abc"), 0o600))
	data, err := Contents(path)
	require.NoError(t, err)
	assert.Equal(t, "abc", string(data))
}

func TestFormat(t *testing.T) {
	for name, values := range map[string]string{"i8": "-128", "u64": "18446744073709551615", "f32": "0.1", "f64": "-Inf"} {
		s, err := ParseScalar(name)
		require.NoError(t, err)
		data, err := Contents(name + ":" + values + "," + values)
		require.NoError(t, err)
		assert.Equal(t, values+" "+values, string(s.Format(data)))
	}
}

func TestEveryHalfSurvivesPrinting(t *testing.T) {
	half := Scalar{'f', 16}
	for bits := range uint64(1 << 16) {
		if bits&^halfSign > halfInf {
			continue
		}
		got, err := half.parse(string(half.Format([]byte{byte(bits), byte(bits >> 8)})))
		if err != nil || got != bits {
			t.Fatalf("%#x came back as %#x, %v", bits, got, err)
		}
	}
}

func TestBindingsAndGroups(t *testing.T) {
	b, value, err := ParseBinding("1:2:3=a=b")
	require.NoError(t, err)
	assert.Equal(t, Binding{1, 2, 3}, b)
	assert.Equal(t, "a=b", value)
	for _, bad := range []string{"1=a", "1:2", "1:2=", "1:2:3:4=a", "x:1=a", "-1:0=a"} {
		_, _, err := ParseBinding(bad)
		assert.Error(t, err, bad)
	}
	groups, err := ParseGroups("4,2")
	require.NoError(t, err)
	assert.Equal(t, [3]uint32{4, 2, 1}, groups)
	_, err = ParseGroups("1,2,3,4")
	assert.Error(t, err)
}
