package startd

import (
	"fmt"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/release"
)

// idleMachine is what a startd reports of a machine that nobody has used for a day,
// with the features that every starter has. A startd keeps its clock up to date;
// here the clock is an expression, so that it is right whenever it is read.
var idleMachine = classad.MustParse(`[
	KeyboardIdle = 86400; ConsoleIdle = 86400;
	LoadAvg = 0.0; CondorLoadAvg = 0.0; TotalLoadAvg = 0.0; TotalCondorLoadAvg = 0.0;
	CpuIsBusy = false; CpuBusyTime = 0; TimeToLive = 2147483647;
	MyCurrentTime = time();
	ClockMin = splitTime(time()).Hours * 60 + splitTime(time()).Minutes;
	ClockDay = int(formatTime(time(), "%w"));
	HasFileTransfer = true; HasJobTransferPlugins = true; HasPerFileEncryption = true; HasIOProxy = true;
	HasJobDeferral = true; HasSelfCheckpointTransfers = true;
	HasFileTransferPluginMethods = "data,dav,davs,file,ftp,http,https,osdf,pelican,stash,s3,gs"
]`)

// idleAttrs returns those of idleMachine, and the release.
func idleAttrs(running release.Version) []classad.Attr {
	return append(exprs.Attrs(idleMachine),
		classad.NewAttr("CondorVersion", fmt.Sprintf("$CondorVersion: %v $", running)))
}
