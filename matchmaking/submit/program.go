package submit

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/macro"
)

// The steps in this file say what a job runs.

func (b *builder) initialDirectory() string {
	return b.command("initialdir", "Iwd", "initial_dir", "job_iwd").text
}

func (b *builder) setDirectory() {
	b.setString("Iwd", below(b.file.directory, b.initialDirectory()))
	if b.job.File != nil {
		b.setString("JobSubmitFile", b.file.name)
	}
}

// below returns a path that starts at a directory, unless it is absolute.
func below(directory, name string) string {
	switch {
	case directory == "" || path.IsAbs(name):
		return name
	case name == "":
		return directory
	}
	return strings.TrimSuffix(directory, "/") + "/" + name
}

// fullPath returns the path of one of the job's files.
func (b *builder) fullPath(name string) string { return below(b.text("Iwd"), name) }

func (b *builder) executableCommand() value { return b.command("executable", "Cmd") }

func (b *builder) setExecutable() {
	if b.universe.docker || b.universe.container {
		b.setImage()
	}
	name := b.executableCommand().text
	transfer := !hasAnyPrefix(b.command("transfer_executable", "TransferExecutable").text, "f", "F")
	switch {
	case b.command("shell").given():
		name, transfer = "/bin/sh", false
	case name != "":
	case b.clusterAd != nil:
		return
	case b.universe.docker || b.universe.container:
		transfer = false
	case b.job.File != nil:
		b.refuse(value{}, "the job has no executable", "add a line such as executable = run.sh")
	default:
		name = "job"
	}
	if transfer {
		name = below(b.file.directory, name)
	} else {
		b.setBool("TransferExecutable", false)
	}
	b.setString("Cmd", name)
}

func (b *builder) setArguments() {
	if shell := b.command("shell"); shell.given() {
		b.setString("Arguments", "-c "+quoteArgument(shell.text))
		return
	}
	v := b.command("arguments", "Args")
	switch {
	case strings.HasPrefix(v.text, `"`):
		b.setString("Arguments", b.unquoteWords(v))
	case strings.Count(v.text, `"`) > strings.Count(v.text, `\"`):
		b.refuse(v, "a double quote is not allowed here",
			`write it as \", or put all of the arguments in double quotes`)
	case v.given():
		b.setString("Args", singleSpaced(strings.ReplaceAll(v.text, `\"`, `"`)))
	case b.universe.number == javaUniverse && b.clusterAd == nil:
		b.refuse(b.command("universe"), "a java job needs the name of its class",
			"give it as the first of the arguments")
	case !b.has("Args"):
		b.setDefault("Arguments", classad.String(""))
	}
}

func singleSpaced(text string) string {
	if !strings.Contains(text, "  ") && !strings.Contains(text, "\t") {
		return text
	}
	return strings.Join(strings.Fields(text), " ")
}

// quoteArgument writes a text as one word of Arguments or Environment.
func quoteArgument(text string) string {
	if !strings.ContainsAny(text, macro.Blanks+"'") {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", "''") + "'"
}

// unquoteWords returns words that are written in double quotes, within which a
// double quote is written twice.
func (b *builder) unquoteWords(v value) string {
	inner := unquote(v.text)
	if len(inner) == len(v.text) || strings.Contains(strings.ReplaceAll(inner, `""`, ""), `"`) {
		b.refuse(v, "the double quotes do not pair up", `put one at each end, and write any other as ""`)
	}
	if strings.Count(inner, "'")%2 == 1 {
		b.refuse(v, "the single quotes do not pair up", "write one that is meant as '' within single quotes")
	}
	return macro.Trim(strings.ReplaceAll(inner, `""`, `"`))
}

// setEnvironment leaves out what getenv would add, which is no part of the file.
func (b *builder) setEnvironment() {
	v := b.command("environment", "env")
	if strings.HasPrefix(v.text, `"`) {
		b.setString("Environment", b.unquoteWords(v))
		return
	}
	var settings []string
	for setting := range strings.SplitSeq(v.text, ";") {
		if trimmed := macro.Trim(setting); trimmed != "" {
			settings = append(settings, quoteArgument(trimmed))
		}
	}
	b.setString("Environment", strings.Join(settings, " "))
}

// A stream is standard input, output or error.
type stream struct{ command, alias, attr string }

func (s stream) apply(b *builder) {
	if v := b.command(s.command, s.alias); v.given() || !b.has(s.attr) {
		b.setString(s.attr, cmp.Or(v.text, nullFile))
	}
}

const nullFile = "/dev/null"

// notifications are in the order of their numbers.
var notifications = []string{"never", "always", "complete", "error", "start"}

func (b *builder) setNotification() {
	v := b.command("notification", "JobNotification").or(b.site.knob("JOB_DEFAULT_NOTIFICATION"))
	n := slices.IndexFunc(notifications, v.or(value{text: "never"}).is)
	if n < 0 {
		b.refuse(v, macro.Quote(v.text)+" is not a time to send mail", "write never, always, complete, error or start")
	}
	b.setInt("JobNotification", int64(n))
}

func (b *builder) setImageSize() {
	if b.proc.value == 0 {
		// An executable that is not at hand counts as a small script.
		b.setInt("ExecutableSize", max(b.sizes.of(b.executableCommand().text), 1))
	}
	b.setDefault("ImageSize", b.literal("ExecutableSize"))
	b.setKiB("ImageSize", b.command("image_size", "ImageSize"))
}

// setKiB sets an attribute to a size, if one is given.
func (b *builder) setKiB(attr string, v value) {
	if !v.given() {
		return
	}
	size, ok := parseSize(v.text, kib)
	if !ok || size.amount < 1 {
		b.refuse(v, macro.Quote(v.text)+" is not a size", "write a number of KB, or a size such as 2GB")
	}
	b.set(attr, classad.Int(size.amount).Expr())
}
