package submit

import (
	"path"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/macro"
)

// The numbers of the universes, as JobUniverse has them.
const (
	vanillaUniverse   = 5
	schedulerUniverse = 7
	gridUniverse      = 9
	javaUniverse      = 10
	parallelUniverse  = 11
	localUniverse     = 12
)

var universeNumbers = map[string]int64{
	"vanilla": vanillaUniverse, "docker": vanillaUniverse, "container": vanillaUniverse,
	"scheduler": schedulerUniverse, "grid": gridUniverse, "java": javaUniverse,
	"parallel": parallelUniverse, "local": localUniverse,
}

// A universe is the kind of job that a cluster has.
type universe struct {
	number            int64
	docker, container bool
	gridType          string // in lower case
}

// mayTransfer reports whether the job runs on a slot, to which files may have to go.
func (u universe) mayTransfer() bool {
	return u.number == vanillaUniverse || u.number == javaUniverse || u.number == parallelUniverse
}

// node returns what $(Node) stands for until a parallel job's shadow fills it in.
func (u universe) node() string {
	if u.number == parallelUniverse {
		return "#pArAlLeLnOdE#"
	}
	return ""
}

func (b *builder) setUniverse() {
	if b.proc.value > 0 {
		return
	}
	v := b.command("universe", "JobUniverse").or(b.site.knob("DEFAULT_UNIVERSE")).or(value{text: "vanilla"})
	name := strings.ToLower(v.text)
	for known, number := range universeNumbers {
		if name == classad.Int(number).String() && known != "docker" && known != "container" {
			name = known
		}
	}
	b.universe = universe{number: universeNumbers[name], docker: name == "docker", container: name == "container"}
	b.setInt("JobUniverse", b.universe.number)
	switch b.universe.number {
	case 0:
		b.refuseUniverse(v)
	case vanillaUniverse, localUniverse:
		b.chooseContainer()
	case gridUniverse:
		b.chooseGridType(v)
	}
	if b.boolean(b.command("WantParallelScheduling")) {
		b.setBool("WantParallelScheduling", true)
	}
}

func (b *builder) refuseUniverse(v value) {
	if v.is("vm") {
		b.refuse(v, "jobs of the vm universe are not modelled", "give the output of condor_submit -dry-run as the jobs")
		return
	}
	b.refuse(v, macro.Quote(v.text)+" is not a universe",
		"write vanilla, container, docker, java, parallel, local, scheduler or grid")
}

func (b *builder) dockerImage() value    { return b.command("docker_image", "DockerImage") }
func (b *builder) containerImage() value { return b.command("container_image", "ContainerImage") }

// chooseContainer makes a job with an image a container job, unless its universe
// is docker.
func (b *builder) chooseContainer() {
	docker, container := b.dockerImage(), b.containerImage()
	switch {
	case container.given() && (b.universe.docker || docker.given()):
		b.refuse(container, "it cannot go with docker_image or the docker universe", "remove one of them")
	case b.universe.docker && !docker.given():
		b.refuse(b.command("universe"), "a docker job needs a docker_image", "")
	case b.universe.docker:
		b.setBool("WantDocker", true)
	case docker.given() || container.given():
		b.universe.container = true
		b.setBool("WantContainer", true)
	case b.universe.container:
		b.refuse(b.command("universe"), "a container job needs a container_image or a docker_image", "")
	}
}

var gridTypes = []string{"batch", "condor", "arc", "ec2", "gce", "azure", "blah", "pbs", "sge", "lsf", "nqs", "naregi"}

func (b *builder) chooseGridType(universe value) {
	resource := b.command("grid_resource", "GridResource")
	word, _ := macro.CutWord(resource.text)
	b.universe.gridType = strings.ToLower(word)
	switch {
	case !resource.given():
		b.refuse(universe, "a grid job needs a grid_resource", "")
	case !slices.Contains(gridTypes, b.universe.gridType):
		b.refuse(resource, macro.Quote(word)+" is not a type of grid",
			"start with batch, condor, arc, ec2, gce or azure")
	}
}

// An imageKind is a kind of container image, by what a job that has one wants and
// what a slot must have.
type imageKind struct{ wanted, needed string }

func kindOfImage(image string) imageKind {
	switch {
	case strings.HasPrefix(image, "docker:"):
		return imageKind{"WantDockerImage", "HasDockerURL"}
	case strings.HasSuffix(image, ".sif"):
		return imageKind{"WantSIF", "HasSIF"}
	}
	return imageKind{"WantSandboxImage", "HasSandboxImage"}
}

func (b *builder) setImage() {
	if docker := b.dockerImage(); docker.given() {
		b.setString("DockerImage", unquote(docker.text))
		if b.universe.container {
			b.setBool("WantDockerImage", true)
		}
	}
	if container := b.containerImage(); container.given() {
		image := unquote(container.text)
		if hasAnyPrefix(image, "instance://", "library://", "shub://") {
			b.refuse(container, "HTCondor cannot fetch an image of this kind", "")
		}
		b.setString("ContainerImage", image)
		b.setBool(kindOfImage(image).wanted, true)
	}
}

// imageToTransfer returns the container image, if it goes with the input files.
// The job then knows it by the last part of its name.
func (b *builder) imageToTransfer() string {
	image := b.containerImage().text
	if !b.universe.container || image == "" {
		return ""
	}
	transfer, isSet := b.literal("TransferContainer").Bool()
	scheme, _, hasScheme := strings.Cut(image, ":")
	switch {
	case isSet && !transfer || hasAnyPrefix(image, b.site.list("CONTAINER_SHARED_FS")...):
		b.setString("ContainerImageSource", "local")
		return ""
	case hasAnyPrefix(image, "docker://", "oras://"):
		b.setString("ContainerImageSource", scheme)
		return ""
	case !hasScheme:
		scheme = "cedar"
	}
	b.setString("ContainerImage", path.Base(image))
	b.setString("ContainerImageFullPath", image)
	b.setString("ContainerImageSource", scheme)
	return image
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

// setHosts sets the number of nodes of a parallel job.
func (b *builder) setHosts() {
	if b.universe.number != parallelUniverse && !b.literal("WantParallelScheduling").IsTrue() {
		return
	}
	count := b.command("machine_count", "MachineCount").or(b.command("node_count", "NodeCount"))
	if !count.given() {
		b.refuse(b.command("universe"), "a parallel job needs a machine_count", "")
		return
	}
	b.setInt("MinHosts", b.integer(count))
	b.setInt("MaxHosts", b.integer(count))
	b.setDefault("RequestCpus", classad.Int(1))
	if b.universe.number == parallelUniverse {
		b.setBool("WantIOProxy", true)
		b.setBool("JobRequiresSandbox", true)
	}
}
