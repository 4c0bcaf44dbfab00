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
