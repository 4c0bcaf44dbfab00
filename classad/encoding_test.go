package classad_test

import (
	"encoding/json"
	"flag"
	"testing"

	"github.com/classads-go/classads/classad"
)

func TestUnmarshallingNeverOverwritesAnAdInUse(t *testing.T) {
	var decoded struct{ Ad *classad.Ad }
	if err := json.Unmarshal([]byte(`{"Ad": {"a": 1}}`), &decoded); err != nil {
		t.Fatal(err)
	}
	parsed, _ := classad.Parser{}.ParseAd("[a = 1]")
	var none *classad.Ad
	for _, shared := range []*classad.Ad{
		classad.MustParse("a = 1"), classad.MustParse("a = 1\na = 2"), classad.MustParse(""), classad.NewAd(),
		parsed, parsed.With(classad.NewAttr("b", 2)), none.With(), decoded.Ad,
	} {
		before := shared.String()
		holder := struct{ Ad *classad.Ad }{shared}
		jsonErr := json.Unmarshal([]byte(`{"Ad": {"z": 9}}`), &holder)
		textErr := shared.UnmarshalText([]byte("z = 9"))
		if jsonErr == nil || textErr == nil || shared.String() != before {
			t.Errorf("%s became %v; errors %v and %v", before, shared, jsonErr, textErr)
		}
	}
	if err := none.UnmarshalText([]byte("z = 9")); err == nil {
		t.Error("a nil ad took text")
	}
}

func TestAnAdCanBeAFlagWithADefault(t *testing.T) {
	var ad classad.Ad
	byDefault := classad.MustParse("a = 1")
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.TextVar(&ad, "ad", byDefault, "")
	err := flags.Parse([]string{"-ad", "b = 2"})
	if err != nil || ad.String() != "[b = 2]" || byDefault.String() != "[a = 1]" {
		t.Errorf("got %v, %v, with the default now %v", &ad, err, byDefault)
	}
}
