package classad

// This file has what the JSON and XML decoders share. They count the tokens that
// a value would have in brackets, so that the limits mean the same in every format.

// container decodes a list or an ad, which begins at offset, one level further in.
func (p *parser) container(offset int, decode func() Expr) Expr {
	if p.depth >= p.limits.Nesting {
		p.failLimit(offset, p.limits.Nesting, "levels of nesting")
		return Expr{}
	}
	p.count(len("{}"), offset)
	p.depth++
	x := decode()
	p.depth--
	return x
}

// appendElement adds to a list an element that ends at offset.
func (p *parser) appendElement(elements []Expr, x Expr, offset int) []Expr {
	if len(elements) >= p.limits.ListElements {
		p.failLimit(offset, p.limits.ListElements, "elements in a list")
	}
	if len(elements) > 0 {
		p.count(len(","), offset)
	}
	return append(elements, x)
}

// appendAttr adds to an ad an attribute that ends at offset.
func (p *parser) appendAttr(attrs []Attr, attr Attr, offset int) []Attr {
	if len(attrs) >= p.limits.Attributes {
		p.failLimit(offset, p.limits.Attributes, "attributes in an ad")
	}
	if len(attrs) > 0 {
		p.count(len(";"), offset)
	}
	p.count(len("a="), offset)
	p.countNames(namesPerNestedAttribute, offset)
	return append(attrs, attr)
}

// scalar returns a literal that is at offset.
func (p *parser) scalar(x Expr, offset int) Expr {
	p.count(1, offset)
	return x
}

// embedded parses the source of an expression, which was decoded from the text at offset.
func (p *parser) embedded(source string, offset int) Expr {
	if p.fault != nil {
		return Expr{}
	}
	earlierDoubt := p.doubt
	x, fault := p.parseExpr(source)
	if fault != nil {
		fault.offset, fault.message = offset, "in the expression "+excerpt(source)+": "+fault.message
	} else if p.doubt != earlierDoubt {
		p.doubt.offset = offset
	}
	return x
}
