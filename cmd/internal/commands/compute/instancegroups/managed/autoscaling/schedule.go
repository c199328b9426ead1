package autoscaling

import (
	"errors"
	"fmt"

	"github.com/tidwall/gjson"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

var (
	setScheduleFlag     = cli.Name("set-schedule", "SCHEDULE", "Create this schedule, or replace all of it")
	updateScheduleFlag  = cli.Name("update-schedule", "SCHEDULE", "Change only the given fields of this schedule")
	removeScheduleFlag  = cli.Name("remove-schedule", "SCHEDULE", "Remove this schedule, and keep the others")
	enableScheduleFlag  = cli.Name("enable-schedule", "SCHEDULE", "Let this schedule act again")
	disableScheduleFlag = cli.Name("disable-schedule", "SCHEDULE", "Keep this schedule, but stop it from acting")

	cronFlag         = cli.Name("schedule-cron", "CRON", "When the schedule starts, as in '0 8 * * SAT', with an optional year")
	durationFlag     = cli.Value("schedule-duration-sec", "SECONDS", "How long it lasts, from 300 seconds up", wholeFrom(300))
	scheduleSizeFlag = cli.Value("schedule-min-required-replicas", "N", "Fewest instances to keep while it lasts", wholeFrom(0))
	timeZoneFlag     = cli.String("schedule-time-zone", "ZONE", "Time zone of the start, as in Europe/Paris. An empty one is UTC")
	scheduleNoteFlag = cli.String("schedule-description", "TEXT", "A note on the schedule. An empty one removes it")

	scheduleFields = cli.Flags{cronFlag, durationFlag, scheduleSizeFlag, timeZoneFlag, scheduleNoteFlag}
)

func scheduleChange(c *cli.Call) (compute.ScheduleChange, error) {
	fields := compute.Schedule{
		Cron: given(c, cronFlag), DurationSec: given(c, durationFlag), MinSize: given(c, scheduleSizeFlag),
		TimeZone: given(c, timeZoneFlag), Description: given(c, scheduleNoteFlag),
	}
	change := func(action compute.ScheduleAction, name *cli.Typed[string]) (compute.ScheduleChange, error) {
		return compute.ScheduleChange{Action: action, Name: name.Get(c), Schedule: fields}, nil
	}
	switch {
	case setScheduleFlag.Given(c) && !fields.Complete():
		return compute.ScheduleChange{}, errors.New("--set-schedule needs --schedule-cron, --schedule-duration-sec and --schedule-min-required-replicas; " +
			"`update-autoscaling --update-schedule` changes single fields")
	case setScheduleFlag.Given(c):
		return change(compute.SetSchedule, setScheduleFlag)
	case updateScheduleFlag.Given(c):
		return change(compute.UpdateSchedule, updateScheduleFlag)
	case scheduleFields.Given(c):
		return compute.ScheduleChange{}, cli.Usagef("the --schedule flags apply only with --set-schedule or `update-autoscaling --update-schedule`")
	case enableScheduleFlag.Given(c):
		fields.Disabled = new(false)
		return change(compute.UpdateSchedule, enableScheduleFlag)
	case disableScheduleFlag.Given(c):
		fields.Disabled = new(true)
		return change(compute.UpdateSchedule, disableScheduleFlag)
	case removeScheduleFlag.Given(c):
		return change(compute.RemoveSchedule, removeScheduleFlag)
	default:
		return compute.ScheduleChange{}, nil
	}
}

// nextStart words what the server says of a schedule. gcops works out no time of its own.
func nextStart(autoscaler resource.Resource, schedule string) string {
	status := autoscaler.Get("scalingScheduleStatus." + gjson.Escape(schedule))
	state, next := status.Get("state").Str, status.Get("nextStartTime").Str
	var news string
	switch {
	case state == "":
		news = fmt.Sprintf("The server reports nothing of schedule %s yet.", schedule)
	case next == "":
		news = fmt.Sprintf("Schedule %s is %s and has no next start.", schedule, state)
	default:
		news = fmt.Sprintf("Schedule %s is %s and next starts at %s.", schedule, state, next)
	}
	if autoscaler.Text("status") == "PENDING" {
		news += " The autoscaler has not taken in the change yet, so this may be out of date."
	}
	return news
}
