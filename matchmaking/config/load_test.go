package config_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/funcs"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/release"
)

var checkout = map[string]string{
	"tree/etc/condor_config":  "LOCAL_CONFIG_DIR = /etc/config.d\nA = main\ninclude ifexist : $(CONFIG_ROOT)/extra",
	"tree/etc/extra":          "A = $(A) extra",
	"tree/etc/config.d/20-b":  "A = $(A) b",
	"tree/etc/config.d/100-a": "A = $(A) a",
	"tree/etc/config.d/20-b~": "A = backup",
	"late.conf":               "A = $(A) late",
}

func TestSeveralPathsAndARoot(t *testing.T) {
	for _, c := range []struct{ paths, root, want, warning string }{
		{"tree/etc/condor_config", "tree", "main extra a b", ""},
		{"tree/etc/condor_config late.conf", "tree", "main extra a b late", ""},
		{"tree/etc/config.d late.conf", "", " a b late", ""},
		{"tree/etc/condor_config tree/etc/config.d", "tree", "main extra a b", "not read again"},
		{"tree/etc/condor_config", "", "main extra", "/etc/config.d is not there"},
		{"tree/etc/condor_config", "", "main extra", "give --root tree"},
		{"tree", "", "", "the directory has no files"},
	} {
		cfg, err := config.LoadAll(strings.Fields(c.paths), config.Options{FS: memoryFS(checkout), Root: c.root})
		if err != nil {
			t.Fatal(err)
		}
		warnings := fmt.Sprint(cfg.Warnings())
		if value(cfg, "A") != c.want || !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "[]" {
			t.Errorf("%s: got %q and %s, want %q and %s", c.paths, value(cfg, "A"), warnings, c.want, c.warning)
		}
	}
}

func TestWarningsHaveKindsAndFields(t *testing.T) {
	const text = "A : 1\nwarning : hm\ninclude ifexist : gone\ninclude : ls |\nif $(HOSTNAME)\nendif\nB = 2"
	cfg, err := config.Parse("c", text, config.Options{FS: memoryFS(nil), SkipCommands: true})
	if err != nil || value(cfg, "B") != "2" {
		t.Fatal(err)
	}
	var got []string
	for _, w := range cfg.Warnings() {
		got = append(got, fmt.Sprintln(w.Position, w.Kind, w.Kind.IsMistake(), w.Kind.LeavesOut(), w.Knob, w.Fix))
	}
	want := []string{
		"c:1 misread true false A if that is meant, write =\n",
		"c:2 remark false false  \n",
		"c:3 missing-file false true  \n",
		"c:4 skipped-command false true  save its output in a file and name that\n",
		"c:5 needs-fact false true  \n",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	_, err = config.Parse("c", "use feature GPUs", config.Options{})
	if e, ok := errors.AsType[*config.Error](err); !ok || !strings.HasPrefix(e.Fix, "add a colon") {
		t.Error(err)
	}
}

func TestACommandsSavedOutputIsRead(t *testing.T) {
	if got := value(parse(t, "include command into n1.conf : ls"), "A"); got != "local" {
		t.Error(got)
	}
	_, err := config.Parse("c", "include command into gone : ls", config.Options{FS: memoryFS(nil)})
	if !errors.Is(err, config.ErrCommand) {
		t.Error(err)
	}
}

func TestLocalNames(t *testing.T) {
	schedd := parse(t, "X = all\nSCHEDD.X = $(X) schedd\ns1.X = $(X) s1\nY = $(X) as $(LOCALNAME)").For("SCHEDD")
	got := []string{value(schedd, "Y"), value(schedd.Named("s1"), "Y"), value(schedd.Named("S1").Named("s2"), "Y")}
	if diff := cmp.Diff([]string{"all schedd as SCHEDD", "all schedd s1 as s1", "all schedd as s2"}, got); diff != "" {
		t.Error(diff)
	}
	if names := slices.Collect(schedd.Named("s1").Names()); !slices.Equal(names, []string{"X", "Y"}) {
		t.Error(names)
	}
}

func TestSettingsBeatTheFiles(t *testing.T) {
	t.Setenv("_CONDOR_C", "ours")
	settings := []string{"_condor_A=$(A) more", "B = 2"}
	cfg, err := config.Parse("c", "A = 1\nB = 1", config.Options{Settings: settings})
	if err != nil || value(cfg, "A")+value(cfg, "B")+value(cfg, "C") != "1 more2" {
		t.Error(value(cfg, "A"), value(cfg, "B"), value(cfg, "C"), err)
	}
	if _, err := config.LoadAll(nil, config.Options{Settings: []string{"A"}}); err == nil {
		t.Error("a setting with no value was accepted")
	}
}

func TestADumpStandsForItsFiles(t *testing.T) {
	cfg := parse(t, `A = local more
DETECTED_CPUS = 2
IsStartd = false
LOCAL_CONFIG_DIR = /gone
LOCAL_CONFIG_FILE = n1.conf, /gone.local
START = True
SUBSYSTEM = TOOL
UTSNAME_VERSION = #1 SMP`).For("STARTD")
	start, _ := cfg.Lookup("START")
	onOther := cfg.WithFacts(config.Facts{"DETECTED_CPUS": "16"})
	got := fmt.Sprintln(value(cfg, "A"), value(cfg, "IsStartd"), value(cfg, "SUBSYSTEM"), start.Set,
		value(cfg, "NUM_CPUS"), value(onOther, "NUM_CPUS"), cfg.Warnings())
	if got != "local more true STARTD false 2 16 []\n" {
		t.Error(got)
	}
	// Outside a dump, HTCondor keeps most of what a file says.
	if got := value(parse(t, "ARCH = mine").WithFacts(config.Facts{"ARCH": "X86_64"}), "ARCH"); got != "mine" {
		t.Error(got)
	}
}

func TestReleases(t *testing.T) {
	for _, c := range []struct{ text, before, after string }{
		{"A = a\nA += b", "b", "a b"},
		{"A += b", "b", "b"},
		{"A = a\nA +&&= b\nA +,= c\nA +||= $(B)\nB = d", "d", "a && b,c || d"},
		{"START +&&= x\nA = $(START)", "x", "True && x"},
		{"A = 1 + 2", "1 + 2", "1 + 2"},
		{"if version >= 25.11\nA = new\nendif", "", "new"},
		{"if defined use feature:Librarian\nuse feature:Librarian(5)\nendif\nA = $(USING_LIBRARIAN)", "", "True"},
	} {
		for version, want := range map[string]string{"25.10.1": c.before, "25.11.0": c.after} {
			v, _ := release.Parse(version)
			cfg, err := config.Parse("c", c.text, config.Options{Release: v})
			if err != nil || value(cfg, "A") != want {
				t.Errorf("%q in %s: got %q and %v, want %q", c.text, version, value(cfg, "A"), err, want)
			}
		}
	}
}

func TestAutoUse(t *testing.T) {
	cfg := parse(t, "AUTO_USE_feature_PartitionableSlot = $(On)\nAUTO_USE_role_Submit = false\nOn = true")
	if got := value(cfg, "SLOT_TYPE_1") + value(cfg, "DAEMON_LIST"); got != "100%MASTER" {
		t.Error(got)
	}
}

func TestUserMaps(t *testing.T) {
	fsys := memoryFS(map[string]string{
		"c": "STARTD_CLASSAD_USER_MAP_NAMES = File Data Gone\nCLASSAD_USER_MAPFILE_File = /maps/a\n" +
			"CLASSAD_USER_MAPFILE_Gone = /gone\nCLASSAD_USER_MAPDATA_Data @=end\n# note\n* bo x\n* lone\n@end",
		"r/maps/a":   "# teams\r\n* ann optics\r\n@include d\r\n",
		"r/maps/d/b": `* /^lab(\d)$/ bench\1`,
	})
	cfg, _ := config.Load("c", config.Options{FS: fsys, Root: "r"})
	tables, warnings, err := cfg.For("STARTD").UserMaps()
	if names := slices.Sorted(maps.Keys(tables)); err != nil || !slices.Equal(names, []string{"Data", "File"}) {
		t.Fatal(names, err)
	}
	env := eval.Env{Funcs: funcs.Standard().With(funcs.UserMapOf(tables))}
	x := classad.MustParseExpr(`strcat(userMap("File", "ann"), userMap("File", "lab7"), userMap("Data", "bo"))`)
	if v, _ := env.Eval(x, nil, nil); !v.Equal(classad.String("opticsbench7x")) {
		t.Error(v)
	}
	if len(warnings) != 2 || warnings[0].Position != line(7) || warnings[1].Kind != config.MissingFile {
		t.Error(warnings)
	}
}

func TestTheZeroConfigSetsNothing(t *testing.T) {
	var cfg config.Config
	view := cfg.For("STARTD").Named("a").WithFacts(nil).WithDefaultsFor(&cfg)
	if value(&cfg, "START") != "True" || value(view, "START") != "True" || len(slices.Collect(cfg.Names())) > 0 {
		t.Error(value(&cfg, "START"), value(view, "START"))
	}
}
