package classad

import (
	"hash/maphash"
	"unique"

	"github.com/classads-go/classads/internal/ascii"
)

// A Name is an attribute or function name, prepared for fast comparison. Names
// keep their spelling but compare without regard to ASCII case. The zero Name
// is the empty name.
type Name struct {
	_    [0]func() // == would compare spellings by address; use Equal or Key
	data *nameData
}

type nameData struct {
	spelling string
	key      NameKey
	hash     uint32
	plain    bool // needs no quotes
}

// A NameKey is a comparable form of a [Name], for use as a map key. Names that
// differ only in case have the same key.
type NameKey struct{ folded unique.Handle[string] }

// hashSeed keeps input from choosing its own collisions. No result depends on it.
var hashSeed = maphash.MakeSeed()

// NewName prepares a name. Making one costs more than a lookup, so keep it if
// you will use it again.
func NewName(spelling string) Name {
	if spelling == "" {
		return Name{}
	}
	var buf [foldBufferSize]byte
	folded := ascii.AppendLower(buf[:0], spelling)
	return Name{data: &nameData{
		spelling: spelling,
		key:      NameKey{unique.Make(string(folded))},
		hash:     hashFolded(folded),
		plain:    isPlainWord(spelling) && wordType(spelling) == tokenName,
	}}
}

// String returns the name as it was spelt.
func (n Name) String() string {
	if n.data == nil {
		return ""
	}
	return n.data.spelling
}

// Lower returns the name in ASCII lower case.
func (n Name) Lower() string {
	if n.data == nil {
		return ""
	}
	return n.data.key.folded.Value()
}

// Key returns the name's comparable form.
func (n Name) Key() NameKey {
	if n.data == nil {
		return NameKey{}
	}
	return n.data.key
}

// Equal reports whether two names are the same but for ASCII case.
func (n Name) Equal(other Name) bool { return n.Key() == other.Key() }

// Hash returns a hash that equal names share. It differs between processes.
func (n Name) Hash() uint32 {
	if n.data == nil {
		return 0
	}
	return n.data.hash
}

func (n Name) isPlain() bool { return n.data != nil && n.data.plain }

// foldBufferSize covers nearly every real name without a heap allocation.
const foldBufferSize = 64

func hashFolded(folded []byte) uint32 {
	if len(folded) == 0 {
		return 0
	}
	return uint32(maphash.Bytes(hashSeed, folded))
}
