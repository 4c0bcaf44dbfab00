package main

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestInputThatHasNoEffectIsNamed(t *testing.T) {
	inDirectory(t, map[string]string{
		"site/main": "LOCAL_CONFIG_DIR = /no/such/config.d\n",
		"slots.ads": "Name = \"a\"\nCpus = 4\nMemory = 4096\nRequirements = true\n",
	})
	const pool = " --machine cpus=4,memory=8G --job cpus=1"
	for _, c := range []struct {
		args, says string
		status     int
	}{
		{"negotiate --root site" + pool, "name the main file with --config", exitError},
		{"config --root site START", "name the main file with --config", exitError},
		{"negotiate --slots slots.ads --job cpus=1 --set NUM_CPUS=2", "NUM_CPUS can shape only", exitYes},
		{"negotiate --set MAX_JOBS_PER_OWNER=0" + pool, "MAX_JOBS_PER_OWNER is not followed", exitYes},
		{"negotiate --set NEGOTIATOR_IGNORE_JOB_RANKS=True" + pool, "is not followed", exitYes},
		{"lint --as config site/main", "/no/such/config.d is not there", exitNo},
		{"slots --machine cpus=1,memory=1G,+Arch=aarch64", `write '+Arch="aarch64"'`, exitError},
		{"slots --machine cpus=1,memory=1G,gpus=1,gpu.DeviceName=A100", `'gpu.DeviceName="A100"'`, exitError},
		{"jobs --job +Project=genome", `write '+Project="genome"'`, exitError},
	} {
		got := runCommand(t, "", strings.Fields(c.args)...)
		if got.Status != c.status || strings.Count(got.Stderr, c.says) != 1 {
			t.Errorf("%s: %+v", c.args, got)
		}
	}
	if got := runCommand(t, "", "jobs", "--job", "+A=RequestCpus,+B=MY.A,+C=true"); got.Status != exitYes {
		t.Errorf("references: %+v", got)
	}
}

func TestAPathOutsideACopyIsNamed(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the paths in a configuration start with a slash")
	}
	inDirectory(t, map[string]string{"installed/policy": "START = False\n", "copy/main": ""})
	directory, err := filepath.Abs("installed")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{"LOCAL_CONFIG_DIR = " + directory, "include : " + directory + "/policy"} {
		for file, warns := range map[string]bool{"copy/main": true, "main": false} {
			if err := os.WriteFile(file, []byte(line), 0o644); err != nil {
				t.Fatal(err)
			}
			got := runCommand(t, "", "config", "--config", file, "START")
			if got.Stdout != "False\n" || strings.Contains(got.Stderr, "is read from this computer") != warns {
				t.Errorf("%s in %s: %+v", line, file, got)
			}
		}
	}
}
