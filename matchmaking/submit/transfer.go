package submit

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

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

// scheme returns the method that fetches a URL, or "" for a file's name. In
// token+https, the first part names a credential.
func scheme(name string) string {
	prefix, rest, isURL := strings.Cut(name, "://")
	isOdd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("+-.", r)
	}
	if !isURL || rest == "" || strings.ContainsFunc(prefix, isOdd) {
		return ""
	}
	return prefix[strings.LastIndexByte(prefix, '+')+1:]
}

func (b *builder) setTransfer() {
	inputs := b.command("transfer_input_files", "TransferInputFiles")
	outputs := b.command("transfer_output_files", "TransferOutputFiles")
	files := splitFiles(inputs.text)
	if image := b.imageToTransfer(); image != "" {
		files = append(files, image)
	}
	should := b.text("ShouldTransferFiles")
	if should == transferNo && (len(files) > 0 || outputs.given()) {
		b.refuse(inputs.or(outputs).or(b.containerImage()), "it cannot go with should_transfer_files = NO",
			"remove one of them")
	}
	if v := b.command("transfer_executable", "TransferExecutable"); should == transferNo && b.boolean(v) {
		b.refuse(v, "it cannot go with should_transfer_files = NO", "remove one of them")
	}
	if should != transferNo && b.universe.number == javaUniverse {
		if len(files) > 0 {
			files = slices.Concat(files, []string{below(b.file.directory, b.executableCommand().text)},
				splitFiles(b.text("JarFiles")))
		}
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
		size += b.sizes.of(below(directory, name))
	}
	if usage := b.command("disk_usage", "DiskUsage"); usage.given() {
		b.setKiB("DiskUsage", usage)
		return
	}
	b.setInt("TransferInputSizeMB", (size+1023)/1024)
	b.setInt("DiskUsage", size)
}

// transferModes and transferMoments hold each spelling of the values of
// ShouldTransferFiles and WhenToTransferOutput.
var (
	transferModes = map[string]string{
		"YES": transferYes, "TRUE": transferYes, "ALWAYS": transferYes,
		"NO": transferNo, "FALSE": transferNo, "NEVER": transferNo,
		"IF_NEEDED": transferIfNeeded, "AUTO": transferIfNeeded,
	}
	transferMoments = map[string]string{
		"ON_EXIT": "ON_EXIT", "ONEXIT": "ON_EXIT", "ON_EXIT_OR_EVICT": onEviction, "ALWAYS": onEviction,
		"ON_SUCCESS": "ON_SUCCESS", "ONSUCCESS": "ON_SUCCESS", "NONE": "NONE", "NULL": "NONE",
	}
)

const onEviction = "ON_EXIT_OR_EVICT"

// setTransferMode sets ShouldTransferFiles and WhenToTransferOutput.
func (b *builder) setTransferMode() {
	written := b.command("ShouldTransferFiles", "should_transfer_files")
	when := b.command("WhenToTransferOutput", "when_to_transfer_output").or(value{text: b.text("WhenToTransferOutput")})
	if when.is("never") {
		when = value{} // condor_submit takes it, whether or not files are transferred.
	}
	mode := written.or(value{text: b.text("ShouldTransferFiles")}).
		or(b.site.knob("SUBMIT_DEFAULT_SHOULD_TRANSFER_FILES"))
	should, moment := transferModes[macro.Key(mode.text)], transferMoments[macro.Key(when.text)]
	if should == "" && written.given() {
		b.refuse(written, macro.Quote(written.text)+" is not YES, NO or IF_NEEDED", "")
	}
	if moment == "" && when.given() {
		b.refuse(when, macro.Quote(when.text)+" is not ON_EXIT, ON_EXIT_OR_EVICT or ON_SUCCESS", "")
	}
	should = cmp.Or(should, transferIfNeeded)
	switch {
	case when.given() && (should == transferNo) != (moment == "NONE"):
		cause := "should_transfer_files = " + should + " cannot go with when_to_transfer_output = " + moment
		b.refuse(written.or(when), cause, "remove one of them, and give every job of a cluster the same")
	case moment == onEviction && should == transferIfNeeded && written.given():
		b.refuse(when, "ON_EXIT_OR_EVICT cannot go with should_transfer_files = IF_NEEDED", "make that YES")
	case moment == onEviction:
		should = transferYes
	}
	b.setString("ShouldTransferFiles", should)
	if should != transferNo {
		b.setString("WhenToTransferOutput", cmp.Or(moment, "ON_EXIT"))
	}
	if should != transferYes && !b.has("FileSystemDomain") {
		b.setString("FileSystemDomain", b.site.knob("FILESYSTEM_DOMAIN").text)
	}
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
