package classad

import (
	"errors"
	"io"

	"github.com/alecthomas/participle/v2/lexer"
)

// maxKeptTokens bounds the buffer that a parser keeps between texts.
const maxKeptTokens = 1 << 14

// A tokenBuffer feeds a text's tokens to Participle. Making a PeekingLexer
// costs more than parsing most expressions, so the buffer keeps one and
// overwrites its tokens.
type tokenBuffer struct {
	scanner  scanner
	count    int
	excess   *fault // set if the text has too many tokens
	cut      int    // how many tokens to read before reporting that
	operands int    // at least as many as the text's tree has

	lex    *lexer.PeekingLexer
	tokens []lexer.Token // the live slice inside lex
}

// fill returns a lexer at the first token of s.
func (b *tokenBuffer) fill(s scanner, limit int) *lexer.PeekingLexer {
	b.scanner, b.count, b.operands = s, 0, -1
	// Text that must be refused is parsed only a little way, for an earlier fault.
	b.excess, b.cut = excessTokens(s, limit), min(limit, maxKeptTokens)
	for i := range b.tokens {
		if b.read(&b.tokens[i]); b.tokens[i].Type == lexer.EOF {
			b.lex.LoadCheckpoint(lexer.Checkpoint{})
			b.operands = max(b.operands, 0)
			return b.lex
		}
	}
	b.scanner, b.count, b.operands = s, 0, 0
	b.lex, _ = lexer.Upgrade(b) // Next never fails
	b.tokens = b.lex.Range(0, lexer.RawCursor(b.count))
	return b.lex
}

// excessTokens counts tokens without storing them, and reports if there are
// more than limit.
func excessTokens(s scanner, limit int) *fault {
	if len(s.text) <= limit {
		return nil
	}
	for count := 1; s.fault == nil && s.scan() != lexer.EOF; count++ {
		if count > limit {
			return limitFault(s.start, limit, "tokens in an expression")
		}
	}
	return nil
}

// release lets go of the text.
func (b *tokenBuffer) release() {
	if len(b.tokens) > maxKeptTokens {
		*b = tokenBuffer{}
	}
	b.scanner = scanner{}
}

// Next implements [lexer.Lexer].
func (b *tokenBuffer) Next() (token lexer.Token, _ error) {
	b.read(&token)
	return token, nil
}

// read scans one token. The text ends after an invalid one, which the grammar
// reports unless it has failed sooner.
func (b *tokenBuffer) read(token *lexer.Token) {
	s, before := &b.scanner, b.scanner.latest
	t := lexer.EOF
	if s.fault == nil {
		t = s.scan()
	}
	if b.count++; b.excess != nil && b.count > b.cut && t != lexer.EOF {
		t, s.fault = tokenInvalid, b.excess
	}
	if makesNode(t, before) {
		b.operands++
	}
	token.Type, token.Pos.Offset, token.Pos.Column = t, s.start, s.end-s.start
}

// text returns a token's text. Storing a pointer in each token would cost as much
// as scanning it, so a token has only its offset and, as its column, its length.
func (b *tokenBuffer) text(token *lexer.Token) string {
	return b.scanner.text[token.Pos.Offset:][:token.Pos.Column]
}

// makesNode reports whether a token stands for a node of the tree.
func makesNode(t, before lexer.TokenType) bool {
	switch t {
	case tokenOpenParen:
		return before == tokenName
	case lexer.EOF, tokenCloseParen, tokenCloseBracket, tokenCloseBrace,
		tokenColon, tokenComma, tokenSemicolon, tokenAssign:
		return false
	}
	return true
}

// tokenTypes tells Participle the names by which the grammar's tags know tokens.
type tokenTypes struct{}

func (tokenTypes) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"EOF": lexer.EOF, "Name": tokenName, "Assign": tokenAssign, "Semicolon": tokenSemicolon,
		"Open": tokenOpenBracket, "Close": tokenCloseBracket,
	}
}

// Lex completes [lexer.Definition]. Tokens come from a tokenBuffer instead.
func (tokenTypes) Lex(string, io.Reader) (lexer.Lexer, error) { return nil, errors.ErrUnsupported }
