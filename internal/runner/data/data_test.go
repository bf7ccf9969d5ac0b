package data

import (
	"encoding/hex"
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
		data, err := Parse(source)
		require.NoError(t, err, source)
		assert.Equal(t, want, hex.EncodeToString(data.Bytes), source)
	}
}

func TestAddresses(t *testing.T) {
	data, err := Parse("u32:7,addr:a+16, 0:1,u8:9")
	require.NoError(t, err)
	assert.Equal(t, "07000000"+"1000000000000000"+"0000000000000000"+"09", hex.EncodeToString(data.Bytes))
	assert.Equal(t, []Address{{4, "a"}, {12, "0:1"}}, data.Addresses)
}

func TestBadValuesAreNamed(t *testing.T) {
	for source, want := range map[string]string{
		"u8:256":           `"256" is not a value of type u8`,
		"addr:a+x":         "plus a number of bytes",
		"u32:-1":           `"-1" is not a value of type u32`,
		"f32:1,,2":         `"" is not a value of type f32`,
		"f16:65520":        `"65520" is not a value of type f16`,
		"f32:1,int:2":      `"int" is not a type`,
		"zero:99999999999": "is not a number of bytes",
	} {
		_, err := Parse(source)
		assert.ErrorContains(t, err, want, source)
	}
}

func TestOnlyATypeStartsAList(t *testing.T) {
	isList := map[string]bool{"f32:1": true, "zero:4": true, "f32": false, "./f32:1": false, "C:/a": false}
	for arg, want := range isList {
		assert.Equal(t, want, IsList(arg), arg)
	}
}

func TestFormat(t *testing.T) {
	valuesByType := map[string]string{"i8": "-128", "u64": "18446744073709551615", "f32": "0.1", "f64": "-Inf"}
	for name, values := range valuesByType {
		s, err := ParseScalar(name)
		require.NoError(t, err)
		data, err := Parse(name + ":" + values + "," + values)
		require.NoError(t, err)
		assert.Equal(t, values+" "+values, string(s.Format(data.Bytes)))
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
