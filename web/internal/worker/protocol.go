//go:build js

// Package worker runs the analysis in a Web Worker, so that the page never stalls. Only a screen's
// worth of data crosses to the page at a time; files cross as Blobs, which are not copied.
package worker

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/kubedossier/kubedossier/reports"
	"github.com/kubedossier/kubedossier/shared/analysis"
	"github.com/kubedossier/kubedossier/web/internal/route"
	"github.com/kubedossier/kubedossier/web/internal/screen"
)

// Job says what to do with a request's files.
type Job string

// The jobs. Each but Save is answered with the screen for the request's route.
const (
	Show        Job = "show"
	Open        Job = "open"
	AddClusters Job = "add-clusters"
	Explain     Job = "explain"
	CompareWith Job = "compare-with"
	// Forget takes the files that the reader gave out of the analysis.
	Forget Job = "forget"
	// Refuse answers a drop on a view that takes no file.
	Refuse Job = "refuse"
	Save   Job = "save"
)

// Give returns the job that adds files to the analysis.
func Give(purpose screen.Purpose) Job { return Job(givePrefix + purpose) }

const givePrefix = "check-"

// Request is a message from the page.
type Request struct {
	Job   Job
	Route route.Route
	// Format is for Save.
	Format reports.Format
}

// Response is the worker's answer. After a job that failed it has both an error and a screen.
type Response struct {
	Error string
	// Command, when it is set, is the way past the error.
	Command  string
	Screen   *screen.Screen
	FileName string
}

// answer does a job. It survives a panic, which would otherwise cost the reader the open snapshot.
func answer(session *screen.Session, request Request, files []screen.File, saved io.Writer) (response Response) {
	defer func() {
		if fault := recover(); fault != nil {
			response = Response{Error: ownFault(fault).Error()}
		}
	}()
	var err error
	switch request.Job {
	case Open:
		err = session.Open(files, analysis.Options{Today: time.Now().Format(time.DateOnly)})
	case Explain:
		err = session.Explain(files)
	case AddClusters:
		err = session.AddClusters(files)
	case Forget:
		err = session.Forget()
	case Refuse:
		err = screen.Refuse(files)
	case CompareWith:
		err = session.CompareWith(files)
	case Save:
		response.FileName, err = session.Save(saved, request.Route, request.Format)
	case Show:
	default:
		err = session.Give(screen.Purpose(strings.TrimPrefix(string(request.Job), givePrefix)), files, request.Route)
	}
	if bundle, ok := errors.AsType[*screen.BundleError](err); ok {
		response.Command = bundle.Command()
	}
	if err != nil {
		response.Error = err.Error()
	}
	if request.Job != Save {
		response.Screen = session.Show(request.Route)
	}
	return response
}

func ownFault(fault any) error {
	return fmt.Errorf("kubedossier stopped on a fault of its own: %v", fault)
}
