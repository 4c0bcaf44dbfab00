package terminal

import (
	"fmt"
	"io"
	"sync"
	"time"
)

// patience is how long work may take before it shows progress.
const patience = 500 * time.Millisecond

// A Status is a stream for messages, with a last line that says what long work
// is under way. Only a terminal shows that line. It is safe for concurrent use.
type Status struct {
	screen Screen

	mu      sync.Mutex
	out     io.Writer
	work    string
	since   time.Time
	timer   *time.Timer
	visible int // columns of the line that is showing
}

// NewStatus returns a Status that writes to out.
func NewStatus(out io.Writer, screen Screen) *Status { return &Status{out: out, screen: screen} }

// Write writes whole lines above the line of progress.
func (s *Status) Write(lines []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.show("")
	return s.out.Write(lines)
}

// Progress names the work under way, until the next call or Done.
func (s *Status) Progress(format string, args ...any) {
	if !s.screen.Terminal {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.work = fmt.Sprintf(format, args...)
	if s.timer == nil {
		s.since, s.timer = time.Now(), time.AfterFunc(patience, s.tick)
	}
}

// Done removes the line of progress.
func (s *Status) Done() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.timer != nil {
		s.timer.Stop()
		s.timer = nil
	}
	s.show("")
}

func (s *Status) tick() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.timer != nil {
		s.show(fmt.Sprintf("%s (%v)", s.work, time.Since(s.since).Round(time.Second)))
		s.timer.Reset(patience)
	}
}

// show overwrites the last line. It needs no control code but a carriage return.
func (s *Status) show(text string) {
	if text == "" && s.visible == 0 {
		return
	}
	text = Clip(text, s.screen.Width-1)
	_, _ = fmt.Fprintf(s.out, "\r%*s\r%s", s.visible, "", text)
	s.visible = Width(text)
}
