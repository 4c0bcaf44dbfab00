package submit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/classads-go/classads/matchmaking/internal/macro"
)

// The values of ShouldTransferFiles.
const (
	transferYes      = "YES"
	transferNo       = "NO"
	transferIfNeeded = "IF_NEEDED"
)

// splitFiles returns the items of a list of files, which only commas part.
func splitFiles(list string) []string {
	var files []string
	for file := range strings.SplitSeq(unquote(list), ",") {
		if trimmed := macro.Trim(file); trimmed != "" {
			files = append(files, trimmed)
		}
	}
	return files
}

var urlScheme = regexp.MustCompile(`^(?:[A-Za-z][A-Za-z\d.+-]*\+)?([A-Za-z][A-Za-z\d.-]*)://.`)

// scheme returns the method that fetches a URL, or "" for a file's name. In
// token+https, the first part names a credential.
func scheme(name string) string {
	if !strings.Contains(name, "://") {
		return ""
	}
	if parts := urlScheme.FindStringSubmatch(name); parts != nil {
		return parts[1]
	}
	return ""
}

func (b *builder) setTransfer() {
	inputs := b.command("transfer_input_files", "TransferInputFiles")
	outputs := b.command("transfer_output_files", "TransferOutputFiles")
	files := splitFiles(inputs.text)
	if image := b.imageToTransfer(); image != "" {
		files = append(files, image)
	}
	should := b.setTransferMode()
	if should != transferYes && !b.has("FileSystemDomain") {
		b.setString("FileSystemDomain", b.site.knob("FILESYSTEM_DOMAIN").text)
	}
	if should == transferNo && (len(files) > 0 || outputs.given()) {
		b.refuse(inputs.or(outputs).or(b.containerImage()), "it cannot go with should_transfer_files = NO",
			"remove one of them")
	}
	if should != transferNo && b.universe.number == javaUniverse {
		files = slices.Concat(files, []string{below(b.file.directory, b.executableCommand().text)},
			splitFiles(b.text("JarFiles")))
		b.setString("Cmd", "java")
		b.setBool("TransferExecutable", false)
	}
	if len(files) > 0 {
		b.setString("TransferInput", strings.Join(files, ","))
	}
	if outputs.given() {
		b.setString("TransferOutput", strings.Join(splitFiles(outputs.text), ","))
	}
	b.setDiskUsage(files)
}

func (b *builder) setDiskUsage(inputs []string) {
	size, _ := b.literal("ExecutableSize").Int()
	directory := b.initialDirectory()
	for _, name := range append(inputs, b.text("In")) {
		if scheme(name) == "" {
			size += b.sizeOf(below(directory, name))
		}
	}
	if usage := b.command("disk_usage", "DiskUsage"); usage.given() {
		b.setKiB("DiskUsage", usage)
		return
	}
	b.setInt("TransferInputSizeMB", (size+1023)/1024)
	b.setInt("DiskUsage", size)
}

// setTransferMode sets ShouldTransferFiles, which it returns, and
// WhenToTransferOutput.
func (b *builder) setTransferMode() string {
	written := b.command("ShouldTransferFiles", "should_transfer_files")
	when := b.command("WhenToTransferOutput", "when_to_transfer_output")
	v := written.or(value{text: b.text("ShouldTransferFiles")}).or(b.site.knob("SUBMIT_DEFAULT_SHOULD_TRANSFER_FILES"))
	should := macro.Key(v.text)
	if !slices.Contains([]string{transferYes, transferNo, transferIfNeeded}, should) {
		if written.given() {
			b.refuse(written, macro.Quote(v.text)+" is not YES, NO or IF_NEEDED", "")
		}
		should = transferIfNeeded
	}
	moment := macro.Key(when.or(value{text: b.text("WhenToTransferOutput")}).or(value{text: "ON_EXIT"}).text)
	switch {
	case should == transferNo && (!when.given() || moment == "NEVER"):
		b.setString("ShouldTransferFiles", should)
		return should
	case should == transferNo:
		b.refuse(when, "it cannot go with should_transfer_files = NO", "remove one of them")
	case !slices.Contains([]string{"ON_EXIT", "ON_EXIT_OR_EVICT", "ON_SUCCESS"}, moment):
		b.refuse(when, macro.Quote(when.text)+" is not ON_EXIT, ON_EXIT_OR_EVICT or ON_SUCCESS", "")
	case moment == "ON_EXIT_OR_EVICT" && should == transferIfNeeded && written.given():
		b.refuse(when, "ON_EXIT_OR_EVICT cannot go with should_transfer_files = IF_NEEDED", "make that YES")
	case moment == "ON_EXIT_OR_EVICT":
		should = transferYes
	}
	b.setString("ShouldTransferFiles", should)
	b.setString("WhenToTransferOutput", moment)
	return should
}

// transferMethods returns the URL schemes for which a slot needs a plugin, in order.
func (b *builder) transferMethods() []string {
	var methods []string
	add := func(name string) {
		if method := scheme(macro.Trim(name)); method != "" {
			methods = append(methods, method)
		}
	}
	for name := range strings.SplitSeq(b.text("TransferInput"), ",") {
		add(name)
	}
	add(b.text("OutputDestination"))
	for remap := range strings.SplitSeq(b.text("TransferOutputRemaps"), ";") {
		_, destination, _ := strings.Cut(remap, "=")
		add(destination)
	}
	// The job brings some plugins itself, as in "tar,zip = unpack.py; box = box.py".
	for plugin := range strings.SplitSeq(b.text("TransferPlugins"), ";") {
		served, _, _ := strings.Cut(plugin, "=")
		for _, own := range macro.SplitList(served) {
			methods = slices.DeleteFunc(methods, func(method string) bool { return strings.EqualFold(method, own) })
		}
	}
	slices.SortStableFunc(methods, func(a, b string) int { return strings.Compare(macro.Key(a), macro.Key(b)) })
	return slices.CompactFunc(methods, strings.EqualFold)
}
