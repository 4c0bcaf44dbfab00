package terminal

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

const (
	defaultWidth  = 80
	defaultHeight = 24
	minWidth      = 40
)

// A Screen describes where a stream goes.
type Screen struct {
	Terminal bool
	Width    int // in columns; 80 when unknown
	Height   int // in lines; 24 when unknown
	Color    bool
}

// ScreenOf describes w. Only a terminal has colour, and not under NO_COLOR or
// TERM=dumb.
func ScreenOf(w io.Writer) Screen {
	s := Screen{Width: defaultWidth, Height: defaultHeight}
	f, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(f.Fd())) {
		return s
	}
	s.Terminal = true
	s.Color = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	if width, height, err := term.GetSize(int(f.Fd())); err == nil && width > 0 && height > 0 {
		s.Width, s.Height = max(width, minWidth), height
	}
	return s
}

// A Style is a colour or a weight.
type Style string

// The styles.
const (
	Plain  Style = ""
	Bold   Style = "1"
	Faint  Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
)

// A Page prints text that fits a screen. It escapes all that it is given. A
// failed write is reported when the writer is flushed.
type Page struct {
	Screen
	out     *bufio.Writer
	printed bool
}

// NewPage returns a page that writes to out.
func NewPage(out *bufio.Writer, screen Screen) *Page { return &Page{Screen: screen, out: out} }

// Gap prints an empty line, unless it would be the first line or follow another.
func (p *Page) Gap() {
	if p.printed {
		p.out.WriteByte('\n')
	}
	p.printed = false
}

// Heading prints a gap and a bold paragraph.
func (p *Page) Heading(format string, args ...any) {
	p.Gap()
	p.Item(Bold, "", format, args...)
}

// Text prints a paragraph.
func (p *Page) Text(format string, args ...any) { p.Item(Plain, "", format, args...) }

// Item prints a paragraph that hangs from a lead, such as "  " or "  fix: ".
func (p *Page) Item(style Style, lead, format string, args ...any) {
	lead = Line(lead)
	indent := Width(lead)
	for _, line := range Wrap(fmt.Sprintf(format, args...), max(p.Width-indent, minWidth/2)) {
		p.println(lead + p.Paint(style, line))
		lead = strings.Repeat(" ", indent)
	}
}

// Verbatim prints one line whatever its length: for text to copy or to grep.
func (p *Page) Verbatim(style Style, format string, args ...any) {
	p.println(p.Paint(style, fmt.Sprintf(format, args...)))
}

// Paint returns Line(text), in a style if the screen has colour. The result is
// for writing directly: a Page would escape it again.
func (s Screen) Paint(style Style, text string) string {
	text = Line(text)
	if !s.Color || style == Plain || text == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

func (p *Page) println(line string) {
	p.out.WriteString(line)
	p.out.WriteByte('\n')
	p.printed = true
}
