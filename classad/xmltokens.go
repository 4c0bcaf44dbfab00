package classad

import (
	"encoding/xml"
	"errors"
	"io"
)

// xmlTokens is encoding/xml over text that is in memory.
type xmlTokens[T characters] struct {
	decoder *xml.Decoder
	text    T
	at      int // of the next byte for the decoder
	stop    int // where the token that is being read must have ended
}

// maxXMLTagBytes bounds a tag, of which encoding/xml makes a list ten times as large.
const maxXMLTagBytes = 1 << 20

var errLongTag = errors.New("the tag is too long")

func newXMLTokens[T characters](text T) *xmlTokens[T] {
	x := &xmlTokens[T]{text: text}
	x.decoder = xml.NewDecoder(x)
	// The Reader has turned UTF-16 into UTF-8, whatever the declaration still says.
	x.decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	return x
}

// offset is that of the next token.
func (x *xmlTokens[T]) offset() int { return int(x.decoder.InputOffset()) }

// exhausted reports whether the decoder has had all the text.
func (x *xmlTokens[T]) exhausted() bool { return x.at == len(x.text) }

// next reads a token with one of the decoder's methods. At the end it returns neither result.
func (x *xmlTokens[T]) next(read func(*xml.Decoder) (xml.Token, error)) (xml.Token, *fault) {
	start := x.offset()
	x.stop = len(x.text)
	if hasPrefixAt(x.text, start, "<") && !hasPrefixAt(x.text, start, "<!") {
		x.stop = min(x.stop, start+maxXMLTagBytes)
	}
	token, err := read(x.decoder)
	if err == nil || errors.Is(err, io.EOF) {
		return token, nil
	}
	syntax, isSyntax := errors.AsType[*xml.SyntaxError](err)
	switch {
	case errors.Is(err, errLongTag):
		return nil, limitFault(start, maxXMLTagBytes, "bytes in an XML tag")
	case !isSyntax:
		return nil, faultf(start, "%v", err)
	case syntax.Msg == "unexpected EOF":
		return nil, faultf(start, xmlCutShort)
	}
	return nil, faultf(start, "bad XML: %s", syntax.Msg) // its line number is not the file's
}

const xmlCutShort = "the XML ends too soon: the file may be cut short, or an end tag lost"

// ReadByte is how the decoder reads.
func (x *xmlTokens[T]) ReadByte() (byte, error) {
	switch {
	case x.at < x.stop:
		x.at++
		return x.text[x.at-1], nil
	case x.exhausted():
		return 0, io.EOF
	}
	return 0, errLongTag
}

// Read completes [io.Reader]. The decoder never calls it.
func (*xmlTokens[T]) Read([]byte) (int, error) { return 0, errors.ErrUnsupported }
