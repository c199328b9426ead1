package outputtest

// family is keys of one type, with transforms and operands that suit them.
type family struct {
	keys, transforms, operands string
	dated                      bool
}

func families() []family {
	return []family{
		{
			keys: `name name NAME status STATUS description description labels.env labels.role labels.missing labels.cost_center
				labels.costCenter missing missing.deeper disks[0].deviceName disks[-1].device_name networkInterfaces[0].networkIP
				network_interfaces[1].name networkInterfaces[0].accessConfigs[0].natIP metadata.app_role metadata.items.startup-script
				metadata.items['instance-template'] metadata.items.padded metadata.quote metadata.items.kept metadata.path metadata.blob
				metadata.items.escape metadata.config tags.items[0] name[0]`,
			transforms: `upper() lower() len() split(-) split(sep="·") sub(e,E) sub("(\w+)-(\w+)","\2_\1") sub("\s*",_) sub(W,x,ignorecase=false)
				sub("$",!,count=1) trailoff(8) regex(web) regex("^\w+$",yes,no) yesno() yesno(yes=Y,no=N) encode(base64) encode(ascii)
				decode(base64).decode(utf-8) slice(1:4) slice(::-2) join(.) basename() segment(0) count()
				format("<{0:>12}>") format("{!r:.6}") list(undefined=none) scope() always().upper()`,
			operands: `web web-1 WEB-1 web* *img w*1 RUNNING running prod dev worker cafe 日本 "second·line" "first·line" markup '' null
				10.128.0.2 10.128.* 203.0.113 boot nic1 ready "both·ends" m`,
		},
		{
			keys:       `zone ZONE machineType MACHINE_TYPE machine_type selfLink self_link disks[0].licenses[0]`,
			transforms: `basename() scope() scope(projects) scope(zones).segment(0) segment(-3) segment(99,none) machine_type() name() type_suffix() split().slice(-2:) len() uri()`,
			operands:   `us-central1-a europe-west1-b us-east1-c e2-medium custom us-* *-b debian`,
		},
		{
			keys: `id labels.shard labels.vxlanid scheduling.minNodeCpus disks[0].diskSizeGb disks[0].index metadata.mode metadata.scale
				metadata.config.port metadata.config.ratio guestAccelerators[1].acceleratorCount`,
			transforms: `size() size(units_in=G) size(units_in=K,units_out=M,precision=3) size(zero=none,min=100) float() float(2) float(precision=3,spec=e)
				date(unit=1000000000) yesno() format("{:>8}") len()`,
			operands: `0 1 4 7 9 10 10.0 007 42 -1 755 0755 1e3 1000 8080 0.5 9007199254740993 9007199254740992 true false 1* abc`,
		},
		{
			keys:       `disks[0].diskSizeGb disks[1].diskSizeGb scheduling.minNodeCpus metadata.config.port metadata.config.ratio`,
			transforms: `duration() duration(unit=0.001) duration(unit=0.00001,parts=2) duration(unit=7,precision=1) duration(unit=0.001,calendar=false)`,
			operands:   `10 2048 PT10S P0`,
		},
		{
			keys:       `canIpForward can_ip_forward deletionProtection scheduling.preemptible PREEMPTIBLE labels.master metadata.enable-oslogin disks[1].boot`,
			transforms: `yesno() yesno(yes=on,no=off) yesno(no='') lower() list() format("{}") float()`,
			operands:   `true false True FALSE 0 1 yes t*`,
		},
		{
			keys: `creationTimestamp creation_timestamp lastStopTimestamp`,
			transforms: `date() date(%Y-%m-%d) date("%b·%e·%H:%M·%Z",tz=UTC) date(tz=Asia/Tokyo) date(format="%s·%j·%a·%I%p·%z",tz=EST)
				date("%2f·%Ez·%-d",undefined=never) date(tz=LOCAL) iso() slice(:4).join("")`,
			operands: `2024-01-02 2024-01-01T08:00:00Z "2024-01-02T03:04:05.678-08:00" 2025-07-04T07:00:00 "2025-06-01·12:00" 2025/12/25 20240102
				"Jan·2·2024" "2025-07-04·00:00·PST" -P100Y +P100Y`,
			dated: true,
		},
		{
			keys: `tags.items tags.items[] networkInterfaces[].networkIP networkInterfaces.networkIP networkInterfaces[].accessConfigs[].natIP
				networkInterfaces[].accessConfigs[0].natIP networkInterfaces.accessConfigs.natIP disks[].diskSizeGb disks.boot disks[].index disks[].licenses
				metadata.items[].key metadata.items.value metadata.config.hosts guestAccelerators.acceleratorCount labels[].x`,
			transforms: `list() list(separator="·") join(sep=+) len() sort() slice(1) slice(-1) slice(:2) notnull() flatten() map().upper() map().len().list()
				map(2).basename() *basename() group() basename() format("{0}") yesno() scoped_suffixes()`,
			operands: `web worker http* 443 10.128.0.3 192.168 203.0.113.11 2048 10 0 true false a startup-script`,
		},
		{
			keys: `labels tags scheduling metadata metadata.items disks disks[0] disks[] networkInterfaces INTERNAL_IP networkInterfaces[0].accessConfigs
				guestAccelerators disks.deviceName.data`,
			transforms: `list() list(show=keys) list(show=values,separator=|) flatten() flatten(show=values) len() extract(env,role) firstof(role,env,boot)
				map().extract(deviceName,index) map().firstof(name,key) filter("boot:true") filter(key:mode).map().extract(value) filter(env=prod)
				group(deviceName,index,boot) sort(deviceName) map().format("{0}={1}",key,value) notnull() join() synthesize((a:1,b=env),(c=role))`,
			operands: `env prod web role true boot nic0 10.128.0.2 preemptible key`,
		},
		{
			keys: `_`,
			transforms: `firstof(missing,description,name) format("{0}/{1}",kind,cpuPlatform) format("{}·{}",labelFingerprint,fingerprint.len()) location()
				location_scope() project() zone() status() uri() extract(name,status) len() external_ip()
				duration(start=creationTimestamp,end=creationTimestamp)`,
			operands: `web us-central1-a demo zone 203.0.113.10 12 RUNNING`,
		},
	}
}

// sameKey gives a label and the key that it stands for one name.
func sameKey(key string) string {
	labels := map[string]string{
		"NAME": "name", "STATUS": "status", "ZONE": "zone", "MACHINE_TYPE": "machineType",
		"PREEMPTIBLE": "scheduling.preemptible", "INTERNAL_IP": "networkInterfaces",
	}
	if real, found := labels[key]; found {
		return real
	}
	return key
}

func printerOptions(name string) string {
	const common = " no-transforms transforms json-decode"
	switch name {
	case "table":
		return `box box all-box no-heading no-heading title=Machines title="A·rather·long·title" pad=1 pad=4 width=50 margin=20 ascii` + common
	case "value", "csv", "get":
		return `no-heading separator=, separator="·" separator='\t|' delimiter=+ delimiter="\n" terminator=";" quote no-quote` + common
	case "flattened", "text":
		return `no-pad separator="·=·"` + common
	case "list":
		return `compact title=Machines always-display-title` + common
	}
	return `no-undefined null=none` + common
}

const (
	anyTransforms    = `len() list() upper() yesno() join(sep=-) basename() slice(0) flatten() notnull() split(e) map().lower()`
	anyOperands      = `* * '' null none 0 1 true web a "*" -1`
	columnAttributes = `label=X label="Two·words" label='' label=名前 sort=1 sort=2 reverse align=right align=center optional wrap wrap=20 alias=A`
	nestedColumns    = `serviceAccounts:format=json disks[]:format="table(deviceName,boot)" guestAccelerators[]:format=yaml`
	patterns         = `web ^web -1$ "^web-\d+$" "(?i)running" "^(prod|dev)$" . ^$ "[A-Z]" "\s" "^\w+$" "line$" "ready'$" 10 True "[^\d.]" "e{,1}b" "\.0\.\d\Z"`
	bareWords        = `web RUNNING prod 10.128 10.128. "back·office" café nic1 true False 96 missing us-central1-a web-1 a/b`
	sortKeys         = `name NAME id status zone ZONE creationTimestamp labels.shard scheduling.minNodeCpus description EXTERNAL_IP disks[].diskSizeGb missing canIpForward`
	flattenKeys      = `tags.items tags.items[] disks disks[] networkInterfaces[] network_interfaces networkInterfaces[].accessConfigs[] metadata.items labels disks[].licenses`
)
