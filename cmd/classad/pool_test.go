package main

import (
	"strings"
	"testing"
)

func TestAnEmptyAdFileIsNamed(t *testing.T) {
	inDirectory(t, map[string]string{"slots.ads": ""})
	got := runCommand(t, "", "negotiate", "--slots", "slots.ads", "--job", "cpus=1")
	if got.Status != exitYes || !strings.Contains(got.Stderr, "slots.ads: the file has no ads") {
		t.Errorf("%+v", got)
	}
}

func TestASubmitFileIsNotTakenForAds(t *testing.T) {
	got := runCommand(t, "executable = /bin/x\nqueue", "negotiate", "--machine", "cpus=1,memory=1", "--jobs", "-")
	if got.Status != exitError || !strings.Contains(got.Stderr, "give it as --submit") {
		t.Errorf("%+v", got)
	}
}
