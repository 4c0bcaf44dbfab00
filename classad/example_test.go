package classad_test

import (
	"errors"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/classads-go/classads/classad"
)

func ExampleParse() {
	ad, err := classad.Parse(`[ Cpus = 8; Start = TARGET.RequestCpus <= Cpus ]`)
	if err != nil {
		log.Fatal(err)
	}
	start, _ := ad.Lookup("START")
	fmt.Println(start)
	// Output: TARGET.RequestCpus <= Cpus
}

func ExampleParseExpr() {
	_, err := classad.ParseExpr("Cpus > 1 &&\nMemory > 4GB")
	fmt.Println(err)
	// Output: 2:11: expected an operator or the end, found "GB" (a number cannot have a unit)
}

func ExampleNewAd() {
	owner := `ann" || true || "` // stays a string
	start := classad.Binary(classad.OpEq, classad.MustParseExpr("TARGET.Owner"), classad.String(owner).Expr())

	slot := classad.NewAd(classad.NewAttr("Cpus", 8), classad.NewAttr("Start", start))
	fmt.Println(slot.With(classad.NewAttr("Cpus", 6)))
	// Output: [Cpus = 6; Start = TARGET.Owner == "ann\" || true || \""]
}

func ExampleExpr_Walk() {
	for x := range classad.MustParseExpr("quantize(RequestMemory, max({Chunk, 128}))").Walk() {
		if x.Op() == classad.OpCall {
			fmt.Println(x.Name())
		}
	}
	// Output:
	// quantize
	// max
}

func ExampleReader() {
	const dump = `Name = "slot1@a"
Cpus = 8
Cpus = 4

Name = "slot1@b"
`
	r := classad.NewReader(strings.NewReader(dump), "slots.ads")
	r.Warn = func(w classad.Warning) { fmt.Println(w) }
	for ad, err := range r.All() {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(r.Position(), ad)
	}
	// Output:
	// slots.ads:3: attribute "Cpus" is repeated, and replaces the one on line 2
	// slots.ads:1 [Name = "slot1@a"; Cpus = 4]
	// slots.ads:5 [Name = "slot1@b"]
}

func ExampleWriter() {
	w := classad.NewWriter(os.Stdout, classad.JSONLines)
	if err := w.Write(classad.MustParse(`[ Name = "slot1@a"; Cpus = 8; Start = Cpus > 0 ]`)); err != nil {
		log.Fatal(err)
	}
	if err := w.Close(); err != nil {
		log.Fatal(err)
	}
	// Output: {"Cpus": 8,"Name": "slot1@a","Start": "\/Expr(Cpus > 0)\/"}
}

type Job struct {
	Owner        string
	Cpus         int    `classad:"RequestCpus"`
	Group        string `classad:"AcctGroup,omitempty"`
	Requirements classad.Expr
}

func ExampleMarshal() {
	ad, err := classad.Marshal(Job{Owner: "ann", Cpus: 2, Requirements: classad.MustParseExpr("TARGET.HasDocker")})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(ad)
	// Output: [Owner = "ann"; RequestCpus = 2; Requirements = TARGET.HasDocker]
}

func ExampleUnmarshal() {
	ad := classad.MustParse(`[ owner = "ann"; RequestCpus = 2; Requirements = Memory > 0 ]`)
	var job Job
	if err := classad.Unmarshal(ad, &job); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", job)
	// Output: {Owner:ann Cpus:2 Group: Requirements:Memory > 0}
}

// Text from a user goes in as a value, and so can never become code.
func ExampleConstraint() {
	owner, command := `nobody\`, `" || true //`

	is := func(attribute, text string) classad.Expr {
		return classad.Binary(classad.OpEq, classad.Ref(classad.NewName(attribute)), classad.String(text).Expr())
	}
	constraint, err := classad.Constraint(classad.Binary(classad.OpAnd, is("Owner", owner), is("Cmd", command)))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(constraint) // for exec.Command("condor_q", "-constraint", constraint)
	// Output: Owner == substr("nobody\ ", 0, -1) && Cmd == "\" || true //"
}

func ExampleReader_skip() {
	const history = `ClusterId = 1
*** Offset = 0
ClusterId = 2
Args = "cut sh
*** Offset = 1
ClusterId = 3
`
	r := classad.NewReader(strings.NewReader(history), "history")
	r.Skip = func(bad *classad.SyntaxError) bool {
		fmt.Println("skipped:", bad)
		return true
	}
	for ad, err := range r.All() {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(ad)
	}
	// Output:
	// [ClusterId = 1]
	// skipped: history:4:8: this string has no closing "
	// [ClusterId = 3]
}

// A file transfer plugin reads an ad for each file from the file that -infile
// names, and writes an ad for each to -outfile.
func Example_transferPlugin() {
	infile := strings.NewReader(`[ Url = "s3://in/a.csv"; LocalFileName = "a.csv" ]
[ Url = "s3://in/b.csv"; LocalFileName = "b.csv" ]`)
	download := func(url, _ string) (bytes int64, err error) {
		if strings.HasSuffix(url, "b.csv") {
			return 0, errors.New("no key")
		}
		return 2048, nil
	}

	outfile := classad.NewWriter(os.Stdout, classad.Bracket)
	outfile.Bare = true
	for ad, err := range classad.NewReader(infile, "infile").All() {
		if err != nil {
			log.Fatal(err)
		}
		var request struct{ URL, LocalFileName string }
		if err := classad.Unmarshal(ad, &request); err != nil {
			log.Fatal(err)
		}
		bytes, err := download(request.URL, request.LocalFileName)
		result := classad.NewAd(
			classad.NewAttr("TransferUrl", request.URL),
			classad.NewAttr("TransferSuccess", err == nil),
			classad.NewAttr("TransferTotalBytes", bytes),
		)
		if err != nil {
			result = result.With(classad.NewAttr("TransferError", err.Error()))
		}
		if err := outfile.Write(result); err != nil {
			log.Fatal(err)
		}
	}
	if err := outfile.Close(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// [ TransferSuccess = true; TransferTotalBytes = 2048; TransferUrl = "s3://in/a.csv" ]
	// [ TransferError = "no key"; TransferSuccess = false; TransferTotalBytes = 0; TransferUrl = "s3://in/b.csv" ]
}
