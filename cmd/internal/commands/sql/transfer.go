package sql

import (
	"errors"
	"net/http"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
)

var (
	parallelFlag = cli.Bool("parallel", "Work on several tables at once, with a folder of files")
	cleanFlag    = cli.Bool("clean", "For PostgreSQL, drop each object before making it")
	ifExistsFlag = cli.Bool("if-exists", "With --clean, pass over an object that is not there")

	importUser = shape.SetsText("importUser", cli.Name("user", "USER", "PostgreSQL user to import as"))
	exported   = shape.Fields{
		shape.Sets("databases", cli.Strings("database", "DATABASE", "Databases to export").Alias("d"), shape.TextList),
		shape.SetsBool("offload", "offload", "Export from a temporary copy of the instance"),
	}
)

func dumpOptions(options, postgres string) shape.Fields {
	return shape.Fields{
		shape.Sets(options+".parallel", parallelFlag, resource.Scalar),
		shape.Sets(options+".threads", cli.Int("threads", 1, "How many tables at once"), resource.Scalar),
		shape.Sets(options+"."+postgres+".clean", cleanFlag, resource.Scalar),
		shape.Sets(options+"."+postgres+".ifExists", ifExistsFlag, resource.Scalar),
	}
}

func csvOptions(options string) shape.Fields {
	character := func(field, name, usage string) shape.Field {
		return shape.SetsText(options+"."+field, cli.Name(name, "HEX", usage+", in hexadecimal"))
	}
	return shape.Fields{
		character("quoteCharacter", "quote", "The character around a value"),
		character("escapeCharacter", "escape", "The character before a quote in a value"),
		character("fieldsTerminatedBy", "fields-terminated-by", "The character between values"),
		character("linesTerminatedBy", "lines-terminated-by", "The character between rows"),
	}
}

// checkClean refuses what gcloud would leave out of the request.
func checkClean(parallel bool, says string) func(*cli.Call) error {
	return func(c *cli.Call) error {
		if (cleanFlag.Get(c) || ifExistsFlag.Get(c)) && parallelFlag.Get(c) != parallel {
			return cli.Rejected(errors.New(says))
		}
		return nil
	}
}

var importing = &cli.Command{Name: "import", Summary: "Load a file from Cloud Storage into an instance", Commands: []*cli.Command{
	{
		Name:     "sql",
		Summary:  "Run a dump",
		Examples: []string{"gcops sql import sql shop gs://dumps/orders.sql.gz --database=orders --quiet"},
		Check:    checkClean(true, "an import takes --clean and --if-exists only with --parallel"),
		Action: transfer("import", "SQL", append(dumpOptions("sqlImportOptions", "postgresImportOptions"),
			importUser, shape.SetsText("database", cli.Name("database", "DATABASE", "Database to import into").Alias("d")))),
	},
	{
		Name:     "csv",
		Summary:  "Add a CSV file's rows to a table",
		Examples: []string{"gcops sql import csv shop gs://dumps/orders.csv --database=orders --table=orders --quiet"},
		Action: transfer("import", "CSV", append(csvOptions("csvImportOptions"),
			importUser, shape.SetsText("database", cli.Name("database", "DATABASE", "Database to import into").Alias("d").Required()),
			shape.SetsText("csvImportOptions.table", cli.Name("table", "TABLE", "Table to add to").Required()),
			shape.Sets("csvImportOptions.columns", cli.Strings("columns", "COLUMN", "The columns that the file has"), shape.TextList))),
	},
}}

var export = &cli.Command{Name: "export", Summary: "Save an instance's data to Cloud Storage", Commands: []*cli.Command{
	{
		Name:     "sql",
		Summary:  "Write a dump",
		Examples: []string{"gcops sql export sql shop gs://dumps/orders.sql.gz --database=orders"},
		Check:    checkClean(false, "an export takes --clean and --if-exists only without --parallel"),
		Action: transfer("export", "SQL", append(append(dumpOptions("sqlExportOptions", "postgresExportOptions"), exported...),
			shape.Sets("sqlExportOptions.tables", cli.Strings("table", "TABLE", "Tables to export").Alias("t"), shape.TextList))),
	},
	{
		Name:     "csv",
		Summary:  "Write a query's rows",
		Examples: []string{"gcops sql export csv shop gs://dumps/orders.csv --database=orders --query='SELECT * FROM orders'"},
		Action: transfer("export", "CSV", append(append(csvOptions("csvExportOptions"), exported...),
			shape.SetsText("csvExportOptions.selectQuery", cli.Name("query", "SQL", "The query").Required()))),
	},
}}

func transfer(verb, fileType string, fields shape.Fields) cli.Action {
	return cli.Action{
		Args: cli.Args{Usage: "INSTANCE gs://BUCKET/OBJECT", Min: 2, Max: 2}, Flags: cli.Flags{fields.Flags(), shape.AsyncFlag}, Check: checkInstance,
		Run: func(c *cli.Call) error {
			name, err := instance.Resolve(c, c.Args[0])
			if err == nil && verb == "import" {
				err = c.Confirm("This will load "+c.Args[1]+" into "+string(name)+".", cli.GoAhead)
			}
			if err != nil {
				return err
			}
			on, context := instanceOf(c, name), verb+"Context"
			file := resource.Empty.WithText(context+".uri", c.Args[1])
			body := file.With(context, fields.Into(c, file.Part(context).WithText("fileType", fileType)))
			known := file.WithText("operationType", strings.ToUpper(verb))
			if database := body.Part(context + ".database"); database != "" {
				known = known.With(context+".database", database)
			}
			return change(c, "Finished the "+verb+" on", name, on.Work(on.Write(http.MethodPost, name.Child(verb), body), known), nil)
		},
	}
}
