package terminal

import (
	"bufio"
	"encoding/json"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
)

const hostile = "a\x1b[2J\u009b\u202e\r\x7fb"

func render(screen Screen, draw func(*Page)) string {
	var text strings.Builder
	out := bufio.NewWriter(&text)
	draw(NewPage(out, screen))
	_ = out.Flush()
	return text.String()
}

func TestWrapAndClip(t *testing.T) {
	for _, c := range []struct{ text, wrapped, clipped string }{
		{"", "", ""},
		{"12345678", "12345678", "12345678"},
		{"one two three four", "one two|three|four", "one t..."},
		{"1234 678 0", "1234 678|0", "1234 ..."},
		{"abcdefghijklmnopq", "abcdefgh|ijklmnop|q", "abcde..."},
		{"a\tb\nc", "a b c", "a b c"},
		{"日本語の機械名", "日本語の|機械名", "日本..."},
	} {
		if got := strings.Join(Wrap(c.text, 8), "|"); got != c.wrapped {
			t.Errorf("Wrap(%q) = %q, want %q", c.text, got, c.wrapped)
		}
		if got := Clip(c.text, 8); got != c.clipped {
			t.Errorf("Clip(%q) = %q, want %q", c.text, got, c.clipped)
		}
	}
	if got := Wrap("日本", 0); len(got) != 2 {
		t.Errorf("with no room, got %q", got)
	}
}

func TestPage(t *testing.T) {
	got := render(Screen{Width: 40}, func(p *Page) {
		p.Heading("Title")
		p.Item(Red, "  fix: ", "%s", "a paragraph that is too long for one line")
		p.Gap()
		p.Heading("Table")
		p.Table(NewTable("No rows"))
		table := NewTable(">N", "Name", "Why")
		table.Row(1000, "日本", "a reason that is too long for its column")
		table.Row(2, Cell{"abcde", Red})
		p.Table(table)
	})
	want := `Title
  fix: a paragraph that is too long for
       one line

Table
     N  Name   Why
  1000  日本   a reason that is too long
               for its column
     2  abcde
`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestRecordsKeepNamesWhole(t *testing.T) {
	table := NewTable("Job", "Slot")
	table.Row("submit.example.org#1.0", "slot1@node1.example.org")
	for width, want := range map[int]string{
		49: "  Job                     Slot\n  submit.example.org#1.0  slot1@node1.example.org\n",
		48: "  Job   submit.example.org#1.0\n  Slot  slot1@node1.example.org\n",
	} {
		if diff := cmp.Diff(want, render(Screen{Width: width}, func(p *Page) { p.Records(table) })); diff != "" {
			t.Error(diff)
		}
	}
}

func TestColourDoesNotMoveColumns(t *testing.T) {
	got := render(Screen{Width: 80, Color: true}, func(p *Page) {
		table := NewTable("", "")
		table.Row(Cell{"a", Red}, "b")
		table.Row("ccc", "d")
		p.Table(table)
	})
	if want := "  \x1b[31ma\x1b[0m    b\n  ccc  d\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTextCannotDriveTheTerminal(t *testing.T) {
	page := render(Screen{Width: 80}, func(p *Page) {
		p.Heading("%s", hostile)
		p.Item(Plain, hostile, "%s", hostile)
		p.Verbatim(Plain, "%s", hostile)
		table := NewTable(hostile)
		table.Row(hostile)
		p.Table(table)
	})
	encoded, err := JSON(hostile)
	if all := page + string(encoded); err != nil || strings.ContainsFunc(all, isUnsafe) {
		t.Errorf("got %q, %v", all, err)
	}
	var decoded string
	if err := json.Unmarshal(encoded, &decoded); err != nil || decoded != hostile {
		t.Errorf("%s reads back as %q, %v", encoded, decoded, err)
	}
}

func TestAFileIsNoTerminal(t *testing.T) {
	f, err := os.Open(os.DevNull)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = f.Close() }()
	if got := ScreenOf(f); got != (Screen{Width: 80, Height: 24}) {
		t.Errorf("got %+v", got)
	}
}

func TestProgress(t *testing.T) {
	for _, c := range []struct {
		name     string
		terminal bool
		takes    time.Duration
		want     string
	}{
		{"long work", true, patience + time.Millisecond, "\r\rwork (1s)\r         \rnote\n"},
		{"short work", true, patience / 2, "note\n"},
		{"no terminal", false, time.Minute, "note\n"},
	} {
		synctest.Test(t, func(t *testing.T) {
			var out strings.Builder
			s := NewStatus(&out, Screen{Terminal: c.terminal, Width: 80})
			s.Progress("work")
			time.Sleep(c.takes)
			_, _ = s.Write([]byte("note\n"))
			s.Done()
			time.Sleep(time.Minute)
			if out.String() != c.want {
				t.Errorf("%s: got %q, want %q", c.name, out.String(), c.want)
			}
		})
	}
}
