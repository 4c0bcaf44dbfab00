// How each knob and attribute that HTCondor reads on the way to a start is treated.
// testdata/read.txt lists those names, and a test fails on one that is not here.
//
//   Of       knob, job, slot, submitter or command: where the name is found. A reference is an attribute that
//            HTCondor supplies, and that matters once an expression mentions it.
//   Daemon   Whose view of the configuration counts. For a reference, the only daemon that lacks it.
//   Class    followed, over-time (followed only by a simulation), not-followed or irrelevant.
//   Later    It makes no difference until time passes. With IfHeld, it does at once if some job is held.
//   Makes    It is followed where a slot or a job is made, and leaves alone those that are given as ads.
//   Unless   It is followed after all while it mentions no names but these.
//   Except   A value that makes no difference.
//   Matters  When it makes a difference; by default, unless it is false or 0. This can read Value and, for a
//            knob, its Default, the other knobs as Config.NAME, and the number of Jobs. The Value of text that is
//            not a constant is error, and a result of error counts as true. A knob at its default never matters.
//   Why      What it does, in words that follow its name; or else why that is of no concern.
//   Names    A * stands for any text. An exact name wins over a pattern, and a longer pattern over a shorter one.

// Knobs that are followed.
[ Of = "knob"; Daemon = "NEGOTIATOR"; Class = "followed";
  Why = "package policy reads it";
  Names = "*_CLASSAD_USER_MAP_NAMES *_LIMIT ALLOW_PSLOT_PREEMPTION CLAIM_PARTITIONABLE_LEFTOVERS "
          "CONCURRENCY_LIMIT_DEFAULT CONCURRENCY_LIMIT_DEFAULT_* DEFAULT_PRIO_FACTOR GROUP_ACCEPT_SURPLUS "
          "GROUP_ACCEPT_SURPLUS_* GROUP_AUTOREGROUP GROUP_AUTOREGROUP_* GROUP_DYNAMIC_MACH_CONSTRAINT GROUP_NAMES "
          "GROUP_PRIO_FACTOR_* GROUP_QUOTA_* GROUP_QUOTA_DYNAMIC_* GROUP_QUOTA_MAX_ALLOCATION_ROUNDS "
          "GROUP_QUOTA_ROUND_ROBIN_RATE GROUP_SORT_EXPR HFS_MAX_ALLOCATION_ROUNDS HFS_ROUND_ROBIN_RATE "
          "NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION NEGOTIATOR_CLASSAD_USER_MAP_NAMES "
          "NEGOTIATOR_CONSIDER_EARLY_PREEMPTION NEGOTIATOR_CONSIDER_PREEMPTION NEGOTIATOR_DEPTH_FIRST "
          "NEGOTIATOR_JOB_CONSTRAINT NEGOTIATOR_MATCHLIST_CACHING NEGOTIATOR_POST_JOB_RANK NEGOTIATOR_PRE_JOB_RANK "
          "NEGOTIATOR_SLOT_CONSTRAINT NEGOTIATOR_SLOT_POOLSIZE_CONSTRAINT NEGOTIATOR_STRICT_ENFORCE_QUOTA "
          "NICE_USER_PRIO_FACTOR PREEMPTION_RANK PREEMPTION_RANK_STABLE PREEMPTION_REQUIREMENTS "
          "PREEMPTION_REQUIREMENTS_STABLE SLOT_WEIGHT UID_DOMAIN" ]
[ Of = "knob"; Daemon = "STARTD"; Class = "followed"; Makes = "slot"; Matters = true;
  Why = "shapes the slots of a machine, which only a described machine shows";
  Names = "ARCH COUNT_HYPERTHREAD_CPUS DISK FILESYSTEM_DOMAIN MACHINE_RESOURCE_* MACHINE_RESOURCE_GPUS "
          "MACHINE_RESOURCE_INVENTORY_* MACHINE_RESOURCE_INVENTORY_GPUS MACHINE_RESOURCE_NAMES MAX_NUM_CPUS "
          "MAX_SLOT_TYPES MEMORY NUM_CPUS NUM_SLOTS NUM_SLOTS_TYPE_* OFFLINE_MACHINE_RESOURCE_* OPSYS OPSYSANDVER "
          "OPSYSLEGACY OPSYSLONGNAME OPSYSMAJORVER OPSYSNAME OPSYSSHORTNAME OPSYSVER RESERVED_DISK RESERVED_MEMORY "
          "SLOT_TYPE_* SLOT_TYPE_*_PARTITIONABLE SLOT_TYPE_0_BACKFILL SLOT_TYPE_0_PARTITIONABLE "
          "STARTD_RESOURCE_PREFIX UTSNAME_MACHINE UTSNAME_NODENAME UTSNAME_RELEASE UTSNAME_SYSNAME UTSNAME_VERSION" ]
[ Of = "knob"; Daemon = "STARTD"; Class = "followed";
  Why = "package startd or policy reads it";
  Names = "CONSUMPTION_* CONSUMPTION_POLICY DSLOT_REQUIREMENTS_CLAUSES MAXJOBRETIREMENTTIME "
          "MODIFY_REQUEST_EXPR_REQUESTCPUS MODIFY_REQUEST_EXPR_REQUESTDISK MODIFY_REQUEST_EXPR_REQUESTMEMORY "
          "MUST_MODIFY_REQUEST_EXPRS NUM_CLAIMS PSLOT_REQUIREMENTS_CLAUSES RANK SLOT*_STARTD_ATTRS "
          "SLOT_REQUIREMENTS_CLAUSES START STARTD_ATTRS STARTD_EXPRS STARTD_HEALTH_EXPRS STARTD_JOB_ATTRS "
          "STARTD_JOB_EXPRS STARTD_LATCH_EXPRS STARTD_SLOT_ATTRS STARTD_SLOT_EXPRS SYSTEM_STARTD_ATTRS "
          "SYSTEM_STARTD_JOB_ATTRS SYSTEM_STARTD_SLOT_ATTRS" ]
[ Of = "knob"; Daemon = "SCHEDD"; Class = "followed"; Makes = "job"; Matters = true;
  Why = "acts on a job as it is submitted, which only a submit file or a described job shows";
  Names = "JOB_TRANSFORM_* JOB_TRANSFORM_NAMES SCHEDD_ROUND_ATTR_* SUBMIT_REQUIREMENT_* SUBMIT_REQUIREMENT_NAMES" ]
[ Of = "knob"; Daemon = "SUBMIT"; Class = "followed"; Makes = "job"; Matters = true;
  Why = "acts on a job as it is submitted, which only a submit file or a described job shows";
  Names = "APPEND_RANK APPEND_RANK_VANILLA APPEND_REQ_VANILLA APPEND_REQUIREMENTS DEFAULT_RANK DEFAULT_RANK_VANILLA "
          "JOB_DEFAULT_* NICE_USER_ACCOUNTING_GROUP_NAME SUBMIT_ATTRS" ]
[ Of = "knob"; Daemon = "SCHEDD"; Class = "followed";
  Why = "package policy reads it for each schedd";
  Names = "ACCOUNTING_DOMAIN MAX_JOBS_RUNNING" ]

// The negotiator's knobs that are not followed.
[ Of = "knob"; Daemon = "NEGOTIATOR"; Class = "not-followed";
  Why = "sets the domain whose submitters get the local priority factor";
  Names = "ACCOUNTANT_LOCAL_DOMAIN" ]
[ Of = "knob"; Daemon = "NEGOTIATOR"; Class = "not-followed";
  Matters = Config.ACCOUNTANT_LOCAL_DOMAIN isnt undefined;
  Why = "sets the priority factor of remote submitters";
  Names = "REMOTE_PRIO_FACTOR" ]
[ Of = "knob"; Daemon = "NEGOTIATOR"; Class = "not-followed";
  Why = "adds functions to the language";
  Names = "CLASSAD_USER_LIBS CLASSAD_USER_PYTHON_MODULES" ]
[ Of = "knob"; Daemon = "NEGOTIATOR"; Class = "not-followed";
  Why = "stops a bare name from being sought in TARGET";
  Names = "STRICT_CLASSAD_EVALUATION" ]
[ Of = "knob"; Daemon = "NEGOTIATOR"; Class = "not-followed";
  Why = "changes what a slot costs";
  Names = "FORCE_NEGOTIATOR_SLOT_WEIGHT NEGOTIATOR_DISCOUNT_SUSPENDED_RESOURCES" ]
[ Of = "knob"; Daemon = "NEGOTIATOR"; Class = "not-followed";
  Matters = Config.GROUP_NAMES isnt undefined && !Value;
  Why = "also changes how groups round their quotas";
  Names = "NEGOTIATOR_USE_SLOT_WEIGHTS" ]
[ Of = "knob"; Daemon = "NEGOTIATOR"; Class = "not-followed";
  Matters = Config.GROUP_NAMES isnt undefined && !Value;
  Why = "counts a group's demand in jobs, and not in slot weight";
  Names = "NEGOTIATOR_USE_WEIGHTED_DEMAND" ]
[ Of = "knob"; Daemon = "NEGOTIATOR"; Class = "not-followed";
  Matters = Config.GROUP_NAMES isnt undefined && Value;
  Why = "also multiplies a group's demand, and hides jobs of lower priority from the group's later rounds";
  Names = "USE_GLOBAL_JOB_PRIOS" ]
[ Of = "knob"; Daemon = "NEGOTIATOR"; Class = "not-followed"; Unless = "MyType Name ScheddName IdleJobs";
  Why = "reads more of a submitter than its Name, ScheddName and IdleJobs";
  Names = "NEGOTIATOR_SUBMITTER_CONSTRAINT" ]
[ Of = "knob"; Daemon = "NEGOTIATOR"; Class = "not-followed";
  Why = "matches slots that another central manager has claimed";
  Names = "MATCH_WORKING_CM_SLOTS" ]
[ Of = "knob"; Daemon = "NEGOTIATOR"; Class = "not-followed";
  Why = "shows each slot the priorities of its machine's other slots";
  Names = "NEGOTIATOR_CROSS_SLOT_PRIOS" ]
[ Of = "knob"; Daemon = "NEGOTIATOR"; Class = "not-followed";
  Why = "ignores the Rank of jobs";
  Names = "NEGOTIATOR_IGNORE_JOB_RANKS" ]
[ Of = "knob"; Daemon = "NEGOTIATOR"; Class = "not-followed";
  Why = "gives every submitter the whole pool as its share";
  Names = "NEGOTIATOR_IGNORE_USER_PRIORITIES" ]
[ Of = "knob"; Daemon = "NEGOTIATOR"; Class = "not-followed"; Matters = Value < Default;
  Why = "ends a turn or a cycle early when it takes too long";
  Names = "NEGOTIATOR_MAX_TIME_PER_CYCLE NEGOTIATOR_MAX_TIME_PER_PIESPIN NEGOTIATOR_MAX_TIME_PER_SCHEDD "
          "NEGOTIATOR_MAX_TIME_PER_SUBMITTER" ]
[ Of = "knob"; Daemon = "NEGOTIATOR"; Class = "not-followed";
  Why = "changes how jobs are offered to the negotiator";
  Names = "NEGOTIATOR_RESOURCE_REQUEST_LIST_SIZE" ]
[ Of = "knob"; Daemon = "NEGOTIATOR"; Class = "not-followed"; Matters = !Value;
  Why = "offers jobs to the negotiator one at a time";
  Names = "USE_RESOURCE_REQUEST_COUNTS" ]
[ Of = "knob"; Daemon = "NEGOTIATOR"; Class = "not-followed";
  Why = "leaves out the slots that are about to shut down";
  Names = "NEGOTIATOR_TRIM_SHUTDOWN_THRESHOLD" ]
[ Of = "knob"; Daemon = "NEGOTIATOR"; Class = "not-followed";
  Why = "hides job attributes from the negotiator";
  Names = "REMOVE_SIGNIFICANT_ATTRIBUTES REMOVE_SIGNIFICANT_ATTRIBUTES_REGEX" ]
[ Of = "knob"; Daemon = "NEGOTIATOR"; Class = "not-followed";
  Why = "decides when a slot that is matched many times is read again";
  Names = "STARTD_AD_REEVAL_EXPR" ]

// The schedd's knobs that are not followed.
[ Of = "knob"; Daemon = "SCHEDD"; Class = "not-followed";
  Why = "changes which job attributes the negotiator sees";
  Names = "ADD_SIGNIFICANT_ATTRIBUTES SIGNIFICANT_ATTRIBUTES" ]
[ Of = "knob"; Daemon = "SCHEDD"; Class = "not-followed";
  Why = "offers every job of a cluster after one is rejected";
  Names = "NEGOTIATE_ALL_JOBS_IN_CLUSTER" ]
[ Of = "knob"; Daemon = "SCHEDD"; Class = "not-followed"; Matters = !Value;
  Why = "lets a claim be reused whatever its concurrency limits";
  Names = "CLAIM_RECYCLING_CONSIDER_LIMITS" ]
[ Of = "knob"; Daemon = "SCHEDD"; Class = "not-followed";
  Why = "stops a schedd from offering jobs while it is true";
  Names = "CURB_MATCHMAKING" ]
[ Of = "knob"; Daemon = "SCHEDD"; Class = "not-followed";
  Why = "lets a schedd claim a whole partitionable slot";
  Names = "ENABLE_CLAIMABLE_PARTITIONABLE_SLOTS" ]
[ Of = "knob"; Daemon = "SCHEDD"; Class = "not-followed";
  Matters = Value >= 0 && Value < Jobs;
  Why = "refuses jobs past a count as they are submitted";
  Names = "MAX_JOBS_PER_OWNER MAX_JOBS_PER_SUBMISSION MAX_JOBS_SUBMITTED" ]
[ Of = "knob"; Daemon = "SCHEDD"; Class = "not-followed";
  Why = "caps the jobs that a schedd runs for one user";
  Names = "SCHEDD_ENABLE_PER_USER_MATCH_LIMITS SCHEDD_PROJECTREC_DEFAULT_PROPERTIES SCHEDD_USER_DEFAULT_PROPERTIES" ]
[ Of = "knob"; Daemon = "SCHEDD"; Class = "not-followed";
  Why = "stops a schedd from starting jobs when it is short of swap";
  Names = "RESERVED_SWAP" ]
[ Of = "knob"; Daemon = "SCHEDD"; Class = "not-followed"; Matters = Value >= 0;
  Why = "holds jobs whose input is too large";
  Names = "MAX_TRANSFER_INPUT_MB" ]
[ Of = "knob"; Daemon = "SCHEDD"; Class = "not-followed";
  Why = "makes each schedd one submitter";
  Names = "SCHEDDS_ARE_SUBMITTERS" ]
[ Of = "knob"; Daemon = "SCHEDD"; Class = "not-followed";
  Matters = Config.GROUP_NAMES isnt undefined;
  Why = "changes the demand that a schedd reports for its groups";
  Names = "SCHEDD_SLOT_WEIGHT" ]
[ Of = "knob"; Daemon = "SCHEDD"; Class = "not-followed";
  Matters = Config.GROUP_NAMES isnt undefined && !Value;
  Why = "changes the demand that a schedd reports for its groups";
  Names = "SCHEDD_USE_SLOT_WEIGHT" ]
[ Of = "knob"; Daemon = "SCHEDD"; Class = "not-followed"; Unless = "JOB";
  Why = "reads more than the JOB, such as the slot or the schedd";
  Names = "START_VANILLA_UNIVERSE" ]
[ Of = "knob"; Daemon = "SCHEDD"; Class = "not-followed"; Later = true;
  Why = "sends idle jobs to other pools";
  Names = "FLOCK_COLLECTOR_HOSTS FLOCK_NEGOTIATOR_HOSTS FLOCK_TO" ]

// The startd's knobs that are not followed.
[ Of = "knob"; Daemon = "STARTD"; Class = "not-followed"; Except = "START =?= False";
  Why = "keeps a slot in the Owner state, where it takes no job";
  Names = "IS_OWNER ISOWNER" ]
[ Of = "knob"; Daemon = "STARTD"; Class = "not-followed";
  Why = "evaluates the attributes that a slot shows to its machine's other slots";
  Names = "STARTD_EVAL_SLOT_ATTRS" ]
[ Of = "knob"; Daemon = "STARTD"; Class = "not-followed";
  Why = "chooses the Child lists of a partitionable slot";
  Names = "STARTD_PARTITIONABLE_SLOT_ATTRS" ]
[ Of = "knob"; Daemon = "STARTD"; Class = "not-followed"; Matters = !Value;
  Why = "removes the Child lists of a partitionable slot";
  Names = "ADVERTISE_PSLOT_ROLLUP_INFORMATION" ]
[ Of = "knob"; Daemon = "STARTD"; Class = "not-followed";
  Why = "lets several slots hold the same device";
  Names = "SHARED_MACHINE_RESOURCE_ SHARED_MACHINE_RESOURCE_*" ]
[ Of = "knob"; Daemon = "STARTD"; Class = "not-followed"; Matters = !Value;
  Why = "changes how a slot describes its devices";
  Names = "USE_NESTED_CUSTOM_RESOURCE_PROPS" ]
[ Of = "knob"; Daemon = "STARTD"; Class = "not-followed";
  Why = "changes how a slot's Requirements test the requests of a job";
  Names = "STARTD_JOB_HAS_REQUEST_ATTRS" ]
[ Of = "knob"; Daemon = "STARTD"; Class = "not-followed";
  Why = "lets a startd run with slots that do not fit";
  Names = "SLOT_CONFIG_FAILURE_MODE" ]
[ Of = "knob"; Daemon = "STARTD"; Class = "not-followed"; Later = true;
  Why = "runs a program whose output becomes attributes of the slots";
  Names = "STARTD_CRON_JOBLIST" ]
[ Of = "knob"; Daemon = "STARTD"; Class = "not-followed";
  Why = "fetches work for a slot from outside the pool";
  Names = "STARTD_JOB_HOOK_KEYWORD" ]
[ Of = "knob"; Daemon = "STARTD"; Class = "not-followed";
  Why = "offers a machine's slots to one schedd, without the negotiator";
  Names = "STARTD_DIRECT_ATTACH_SCHEDD_NAME" ]
[ Of = "knob"; Daemon = "STARTD"; Class = "not-followed";
  Why = "gives jobs a disk volume, whose size is rounded";
  Names = "STARTD_ENFORCE_DISK_LIMITS" ]

// Knobs about time. A job that is idle is kept from starting by a hold or a removal that is true already.
[ Of = "knob"; Daemon = "NEGOTIATOR"; Class = "over-time"; Later = true; Matters = true;
  Why = "times the negotiation cycles";
  Names = "NEGOTIATOR_CYCLE_DELAY NEGOTIATOR_INTERVAL NEGOTIATOR_MIN_INTERVAL" ]
[ Of = "knob"; Daemon = "NEGOTIATOR"; Class = "over-time"; Later = true; Matters = true;
  Why = "sets how fast past usage is forgotten";
  Names = "PRIORITY_HALFLIFE" ]
[ Of = "knob"; Daemon = "SCHEDD"; Class = "over-time"; Later = true; Matters = !Value;
  Why = "decides whether a submission asks for a cycle";
  Names = "SCHEDD_SEND_RESCHEDULE" ]
[ Of = "knob"; Daemon = "SCHEDD"; Class = "over-time"; Later = true; Matters = true;
  Why = "times the tests of periodic policies";
  Names = "PERIODIC_EXPR_INTERVAL" ]
[ Of = "knob"; Daemon = "SCHEDD"; Class = "over-time"; Later = true;
  Why = "holds a job once it becomes true";
  Names = "SYSTEM_PERIODIC_HOLD SYSTEM_PERIODIC_HOLD_* SYSTEM_PERIODIC_HOLD_NAMES" ]
[ Of = "knob"; Daemon = "SCHEDD"; Class = "over-time"; Later = true;
  Why = "removes a job once it becomes true";
  Names = "SYSTEM_PERIODIC_REMOVE SYSTEM_PERIODIC_REMOVE_* SYSTEM_PERIODIC_REMOVE_NAMES" ]
[ Of = "knob"; Daemon = "SCHEDD"; Class = "over-time"; Later = true; IfHeld = true;
  Why = "releases the held jobs for which it is true";
  Names = "SYSTEM_PERIODIC_RELEASE SYSTEM_PERIODIC_RELEASE_* SYSTEM_PERIODIC_RELEASE_NAMES" ]
[ Of = "knob"; Daemon = "STARTD"; Class = "over-time";
  Why = "evicts the jobs for which it is true";
  Names = "PREEMPT" ]
[ Of = "knob"; Daemon = "STARTD"; Class = "over-time";
  Why = "holds the jobs for which it is true";
  Names = "WANT_HOLD" ]
[ Of = "knob"; Daemon = "STARTD"; Class = "over-time"; Later = true; Matters = true;
  Why = "limits how long a claim takes new jobs";
  Names = "CLAIM_WORKLIFE" ]
[ Of = "knob"; Daemon = "STARTD"; Class = "over-time"; Later = true; Matters = true;
  Why = "times the tests of a slot's policy";
  Names = "POLLING_INTERVAL" ]
[ Of = "knob"; Daemon = "STARTD"; Class = "over-time"; Later = true; Matters = true;
  Why = "sets how long an evicted job has to leave";
  Names = "MACHINEMAXVACATETIME" ]
[ Of = "knob"; Daemon = "DEFRAG"; Class = "over-time"; Later = true; Matters = true;
  Why = "decides which machines are drained, and when";
  Names = "DEFRAG_CANCEL_REQUIREMENTS DEFRAG_DRAINING_MACHINES_PER_HOUR DEFRAG_DRAINING_SCHEDULE DEFRAG_INTERVAL "
          "DEFRAG_MAX_CONCURRENT_DRAINING DEFRAG_MAX_WHOLE_MACHINES DEFRAG_RANK DEFRAG_REQUIREMENTS "
          "DEFRAG_WHOLE_MACHINE_EXPR" ]
[ Of = "knob"; Daemon = "DEFRAG"; Class = "not-followed"; Later = true;
  Why = "changes how machines are drained";
  Names = "DEFRAG_DRAINING_START_EXPR DEFRAG_SCHEDULE" ]
[ Of = "knob"; Daemon = "STARTD"; Class = "not-followed"; Later = true;
  Why = "lets a draining machine start jobs";
  Names = "DEFAULT_DRAINING_START_EXPR MAX_DRAINING_ACTIVATION_DELAY" ]
[ Of = "knob"; Daemon = "SCHEDD"; Class = "not-followed";
  Why = "evicts the jobs for which it is true";
  Names = "SYSTEM_PERIODIC_VACATE SYSTEM_PERIODIC_VACATE_* SYSTEM_PERIODIC_VACATE_NAMES" ]
[ Of = "knob"; Daemon = "STARTD"; Class = "not-followed";
  Why = "evicts the jobs for which it is true";
  Names = "PREEMPT_VANILLA" ]
[ Of = "knob"; Daemon = "STARTD"; Class = "not-followed"; Later = true;
  Why = "suspends jobs";
  Names = "CONTINUE CONTINUE_VANILLA SUSPEND SUSPEND_VANILLA WANT_SUSPEND WANT_SUSPEND_VANILLA" ]
[ Of = "knob"; Daemon = "STARTD"; Class = "not-followed"; Later = true;
  Why = "sets how long an evicted job has to leave";
  Names = "KILL KILL_VANILLA KILLING_TIMEOUT WANT_VACATE WANT_VACATE_VANILLA" ]
[ Of = "knob"; Daemon = "STARTD"; Class = "not-followed"; Later = true;
  Why = "shuts down or puts to sleep a machine that is idle";
  Names = "DAEMON_SHUTDOWN DAEMON_SHUTDOWN_FAST HIBERNATE HIBERNATE_CHECK_INTERVAL STARTD_NOCLAIM_SHUTDOWN "
          "UNHIBERNATE" ]
[ Of = "knob"; Daemon = "SCHEDD"; Class = "not-followed"; Later = true;
  Why = "slows the starts of a schedd";
  Names = "JOB_START_COUNT JOB_START_DELAY MAX_PENDING_STARTD_CONTACTS" ]
[ Of = "knob"; Daemon = "SCHEDD"; Class = "not-followed"; Later = true;
  Why = "makes a job wait after it is evicted";
  Names = "SYSTEM_COOLDOWN_DURATION SYSTEM_ON_VACATE_COOL_DOWN" ]
[ Of = "knob"; Daemon = "SCHEDD"; Class = "not-followed"; Later = true; Matters = Value >= 0;
  Why = "limits how often a job is released";
  Names = "SYSTEM_MAX_RELEASES" ]
[ Of = "knob"; Daemon = "SCHEDD"; Class = "not-followed"; Later = true;
  Why = "records in a job where it ran before";
  Names = "SYSTEM_JOB_MACHINE_ATTRS SYSTEM_JOB_MACHINE_ATTRS_HISTORY_LENGTH" ]
[ Of = "knob"; Daemon = "SCHEDD"; Class = "not-followed"; Later = true;
  Why = "limits the jobs that a late-materialized cluster has in the queue";
  Names = "MAX_MATERIALIZED_JOBS_PER_CLUSTER" ]

// Knobs that change no start.
[ Of = "knob"; Class = "irrelevant";
  Why = "it words the reason for a hold or a refusal";
  Names = "SUBMIT_REQUIREMENT_*_REASON SYSTEM_PERIODIC_HOLD_*_REASON SYSTEM_PERIODIC_HOLD_*_SUBCODE "
          "SYSTEM_PERIODIC_HOLD_REASON SYSTEM_PERIODIC_HOLD_SUBCODE SYSTEM_PERIODIC_REMOVE_*_REASON "
          "SYSTEM_PERIODIC_REMOVE_REASON WANT_HOLD_REASON WANT_HOLD_SUBCODE" ]
[ Of = "knob"; Class = "irrelevant";
  Why = "it is for jobs that run on the access point, on a grid, or in the parallel or VM universe";
  Names = "DEDICATED_SCHEDULER_USE_FIFO DEDICATED_SCHEDULER_WAIT_FOR_SPOOLER DEDICATEDSCHEDULER GENERIC_CE_DOMAIN "
          "GRIDMANAGER_SELECTION_EXPR IS_LOCAL_STARTD LOCAL_UNIV_EXECUTE LOCAL_UNIVERSE_CGROUP_ENFORCEMENT "
          "LVM_BACKING_FILE LVM_BACKING_FILE_SIZE_MB LVM_CLEANUP_FAILURE_MAKES_BROKEN_SLOT LVM_FIRST_LV_ID "
          "LVM_HIDE_MOUNT LVM_THICK_LV_MARGIN LVM_THIN_LV_EXTRA_SIZE_MB LVM_THINPOOL_NAME LVM_USE_THIN_PROVISIONING "
          "LVM_USE_UNIQUE_LV_NAMES LVM_VOLUME_GROUP_NAME MAX_RUNNING_SCHEDULER_JOBS_PER_OWNER "
          "OPENMPI_EXCLUDE_NETWORK_INTERFACES OPENMPI_INSTALL_PATH PARALLELSCHEDULINGGROUP "
          "SCHED_UNIV_RENICE_INCREMENT SCHEDD_PREEMPTION_RANK SCHEDD_PREEMPTION_REQUIREMENTS "
          "SCHEDD_USES_STARTD_FOR_LOCAL_UNIVERSE SCHEDULER_UNIVERSE_COOL_DOWN_DURATION START_LOCAL_UNIVERSE "
          "START_SCHEDULER_UNIVERSE STARTER_LOCAL UNUSED_CLAIM_TIMEOUT USE_CGROUPS_FOR_LOCAL_UNIVERSE "
          "USE_LOCAL_SCHEDD_FOR_SCHEDULER_UNIVERSE VALID_COD_USERS VM_KILLING_TIMEOUT" ]
[ Of = "knob"; Class = "irrelevant";
  Why = "it is for work that runs only while a slot has no job";
  Names = "BACKFILL_SYSTEM BOINC_ARGUMENTS BOINC_ENVIRONMENT BOINC_ERROR BOINC_EXECUTABLE BOINC_INITIALDIR "
          "BOINC_OUTPUT BOINC_OWNER BOINC_UNIVERSE ENABLE_BACKFILL EVICT_BACKFILL RUNBENCHMARKS START_BACKFILL" ]
[ Of = "knob"; Class = "irrelevant";
  Why = "it decides who may do what";
  Names = "*_AUTHORIZATION_URL *_CLIENT_ID *_CLIENT_SECRET_FILE *_RETURN_URL_SUFFIX *_TOKEN_URL "
          "ALLOW_SUBMIT_FROM_KNOWN_USERS_ONLY AP_GENERIC_OS_USERS CLIENT_CREDMON_PROVIDER_NAMES CREDD_HOST "
          "CREDD_TEST_INTERVAL DISABLE_DIRECT_ATTACH_IDENTITY_CHECK IGNORE_ATTEMPTS_TO_SET_SECURE_JOB_ATTRS "
          "IGNORE_DOMAIN_FOR_JOB_OWNER_CHECK IMMUTABLE_JOB_ATTRS JOB_OWNER_MUST_BE_FROM_UID_DOMAIN "
          "LOCAL_CREDMON_PROVIDER_NAME LOCAL_CREDMON_PROVIDER_NAMES OCU_SUPER_USERS PERSONAL_CONDOR_IS_SUPER_USER "
          "PROTECTED_JOB_ATTRS PROTECTED_URL_TRANSFER_MAPFILE QUEUE_ALL_USERS_TRUSTED "
          "QUEUE_SUPER_USER_MAY_IMPERSONATE QUEUE_SUPER_USERS SCHEDD_ENABLE_SSH_TO_JOB SEC_CREDENTIAL_DIRECTORY_KRB "
          "SEC_CREDENTIAL_DIRECTORY_OAUTH SEC_CREDENTIAL_SWEEP_INTERVAL SEC_ENABLE_IMPERSONATION_TOKENS "
          "SEC_ENABLE_MATCH_PASSWORD_AUTHENTICATION SEC_IMPERSONATION_TOKEN_LIMITS SEC_ISSUED_TOKEN_EXPIRATION "
          "SECURE_JOB_ATTRS STARTD_REBOOT_COMMAND STARTD_REHOME_ALLOW_REBOOT "
          "SUBMIT_ADD_LOCAL_CREDMON_PROVIDER_NAMES SUBMIT_ADD_LOCAL_CREDMON_PROVIDERS SYSTEM_IMMUTABLE_JOB_ATTRS "
          "SYSTEM_PROTECTED_JOB_ATTRS SYSTEM_SECURE_JOB_ATTRS TRUST_UID_DOMAIN WARN_DOMAIN_FOR_JOB_OWNER_CHECK" ]
[ Of = "knob"; Class = "irrelevant";
  Why = "it sets how a job runs once it has started";
  Names = "AUTO_USE_FEATURE_PELICANRETRYPOLICY BYTES_REQUIRED_TO_QUEUE_FOR_TRANSFER CATALOG_SPACE "
          "CGROUP_ALL_DAEMONS CHECKPOINT_DESTINATION_MAPFILE CONTAINER_IMAGES_COMMON_BY_DEFAULT "
          "DEFAULT_NUM_EXTRA_CHECKPOINTS DISABLE_EXECUTE_DIRECTORY_ENCRYPTION DOCKER "
          "DOCKER_CACHE_ADVERTISE_INTERVAL DOCKER_DROP_ALL_CAPABILITIES DOCKER_EXTRA_ARGUMENTS "
          "DOCKER_IMAGE_CACHE_SIZE DOCKER_LOG_DRIVER_NONE DOCKER_MOUNT_VOLUMES DOCKER_NETWORK_NAME DOCKER_NETWORKS "
          "DOCKER_PERFORM_TEST DOCKER_RUN_UNDER_INIT DOCKER_SHM_SIZE DOCKER_SKIP_IMAGE_ARCH_CHECK "
          "DOCKER_TRUST_LOCAL_IMAGES DOCKER_VOLUME_DIR_XXX_MOUNT_IF DOCKER_VOLUMES ENABLE_HTTP_PUBLIC_FILES "
          "ENCRYPT_EXECUTE_DIRECTORY ENVIRONMENT_FOR_ASSIGNED* ENVIRONMENT_VALUE_FOR_UNASSIGNED* EXECUTE "
          "FILE_TRANSFER_DISK_LOAD_THROTTLE FILE_TRANSFER_DISK_LOAD_THROTTLE_LONG_HORIZON "
          "FILE_TRANSFER_DISK_LOAD_THROTTLE_SHORT_HORIZON FILE_TRANSFER_DISK_LOAD_THROTTLE_WAIT_BETWEEN_INCREMENTS "
          "GRACEFULLY_REMOVE_JOBS HTTP_PUBLIC_FILES_ADDRESS HTTP_PUBLIC_FILES_ROOT_DIR HTTP_PUBLIC_FILES_USER JAVA "
          "JAVA_CLASSPATH_ARGUMENT JAVA_CLASSPATH_DEFAULT JAVA_CLASSPATH_SEPARATOR JAVA_EXTRA_ARGUMENTS "
          "KEEP_DATA_CLAIM_IDLE MAX_CONCURRENT_DOWNLOADS MAX_CONCURRENT_UPLOADS MAX_CONCURRENT_UPLOADS_PER_USER "
          "MAX_SHADOW_EXCEPTIONS MAX_TRANSFER_OUTPUT_MB MAX_TRANSFER_QUEUE_AGE MOUNT_PRIVATE_DEV_SHM "
          "MOUNT_UNDER_SCRATCH NO_JOB_NETWORKING PERIODIC_CHECKPOINT PID_SNAPSHOT_INTERVAL "
          "PROPORTIONAL_SWAP_ASSIGNMENT SCHEDD_CHECKPOINT_CLEANUP_TIMEOUT SHADOW SHADOW_RENICE_INCREMENT "
          "SHADOW_SIZE_ESTIMATE STARTER STARTER_NESTED_SCRATCH TRANSFER_IO_REPORT_INTERVAL "
          "TRANSFER_IO_REPORT_TIMESPANS TRANSFER_QUEUE_USER_EXPR WALL_CLOCK_CKPT_INTERVAL" ]
[ Of = "knob"; Class = "irrelevant";
  Why = "it changes what a startd measures, which slot ads carry and a described machine is given";
  Names = "ADVERTISE_CMR_UPTIME_SECONDS CONSOLE_DEVICES DISCONNECTED_KEYBOARD_IDLE_BOOST DOT_NET_VERSIONS "
          "GPU_DISCOVERY_EXTRA KBDD_BUMP_CHECK_AFTER_IDLE_TIME KBDD_BUMP_CHECK_SIZE SIMULATED_CPULOAD_EXPR "
          "SLOTS_CONNECTED_TO_CONSOLE SLOTS_CONNECTED_TO_KEYBOARD STARTD_DETECT_GPUS STARTD_HAS_BAD_UTMP "
          "STARTD_PUBLISH_DOTNET STARTD_PUBLISH_WINREG STARTD_RECOMPUTE_DISK STARTD_RECOMPUTE_DISK_FREE "
          "STARTUP_KEYBOARD_IDLE_BOOST SYSTEM_STARTD_LATCH_EXPRS VERBOSE_NESTED_CUSTOM_RESOURCE_PROPS" ]
[ Of = "knob"; Class = "irrelevant";
  Why = "it only tunes a feature that is named if it is turned on";
  Names = "EXTENDED_SUBMIT_COMMANDS EXTENDED_SUBMIT_HELPFILE FLOCK_BY_DEFAULT FLOCK_INCREMENT "
          "HIBERNATION_OVERRIDE_WOL HIBERNATION_PLUGIN HIBERNATION_PLUGIN_ARGS LINUX_HIBERNATION_METHOD "
          "MAX_GLOBAL_JOB_PRIOS MAX_NEXT_JOB_START_DELAY MAX_PARTITIONABLE_SLOT_CLAIM_TIME MIN_FLOCK_LEVEL "
          "NEGOTIATOR_MATCH_EXPRS SCHEDD_ALLOW_LATE_MATERIALIZE SCHEDD_ALLOW_UNSPOOLED_JOB_FACTORIES "
          "SCHEDD_NON_DURABLE_LATE_MATERIALIZE "
          "SCHEDDS_ARE_SUBMITTERS_FOR_FLOCKERS STARTD_DIRECT_ATTACH_INTERVAL STARTD_DIRECT_ATTACH_SCHEDD_POOL "
          "STARTD_DIRECT_ATTACH_SCHEDD_SUBMITTER STARTD_DIRECT_ATTACH_SUBMITTER_NAME STARTUP_LIMIT_BAN_WINDOW "
          "STARTUP_LIMIT_LOOKAHEAD STARTUP_LIMIT_MAX_EXPIRATION SUBMIT_TEMPLATE_* SUBMIT_TEMPLATE_NAMES "
          "TRANSFORM_FACTORY_AND_JOB_ADS" ]
[ Of = "knob"; Class = "irrelevant";
  Why = "it is about logs, files, statistics or tools";
  Names = "ACCOUNTANT_DATABASE_FILE ALTERNATE_JOB_SPOOL CHOWN_JOB_SPOOL_FILES CONDOR_ADMIN "
          "CONDOR_Q_DASH_BATCH_IS_DEFAULT CONDOR_Q_ONLY_MY_JOBS CONDOR_Q_SHOW_OLD_SUMMARY CONDOR_Q_USE_V3_PROTOCOL "
          "DAILY_STATS_TICK_MIDNIGHT DEFRAG_LOG ENABLE_STARTD_DAEMON_AD GLOBAL_JOB_ID_WITH_TIME HISTORY "
          "HISTORY_HELPER_MAX_CONCURRENCY JOB_SPOOL_PERMISSIONS LOG MAX_ACCOUNTANT_DATABASE_SIZE "
          "MAX_JOB_QUEUE_LOG_ROTATIONS MAX_NUM_SCHEDD_AUDIT_LOG MAX_SCHEDD_AUDIT_LOG NEGOTIATION_CYCLE_STATS_LENGTH "
          "NEGOTIATOR_ADVERTISE_ACCOUNTING NEGOTIATOR_DEBUG PER_JOB_HISTORY_DIR PERSISTENT_PROJECT_RECORDS "
          "PERSISTENT_USER_RECORDS PURGE_JOBSETS QUEUE_CLEAN_INTERVAL ROTATE_HISTORY_DAILY ROTATE_HISTORY_MONTHLY "
          "SCHEDD_ADDRESS_FILE SCHEDD_ADMIN_EMAIL SCHEDD_ATTRS SCHEDD_AUDIT_LOG SCHEDD_BACKUP_SPOOL "
          "SCHEDD_CLUSTER_INCREMENT_VALUE SCHEDD_CLUSTER_INITIAL_VALUE SCHEDD_CLUSTER_MAXIMUM_VALUE "
          "SCHEDD_COLLECT_STATS_BY_* SCHEDD_COLLECT_STATS_FOR_* SCHEDD_DAEMON_AD_FILE SCHEDD_DEBUG SCHEDD_EXECUTE "
          "SCHEDD_EXPIRE_STATS_BY_* SCHEDD_HISTORY_RECORD_INTERVAL SCHEDD_JOB_QUEUE_LOG_FLUSH_DELAY "
          "SCHEDD_JOB_QUEUE_NOTIFY_UPDATES SCHEDD_JOB_QUEUE_TIMESTAMPS SCHEDD_LOCK SCHEDD_LOG SCHEDD_QUERY_WORKERS "
          "SCHEDD_RESTART_REPORT SPOOL STARTD_ADDRESS_FILE STARTD_CLAIM_ID_FILE STARTD_DEBUG "
          "STARTD_EVAL_SLOT_ATTRS_DEBUG STARTD_EVENTLOG STARTD_EVENTLOG_FORMAT STARTD_EVENTLOG_MAX STARTD_HISTORY "
          "STARTD_PRINT_ADS_FILTER STARTD_PRINT_ADS_ON_SHUTDOWN STARTD_SHOULD_WRITE_CLAIM_ID_FILE "
          "STARTD_TRACE_PUBLISH_CALLS USE_JOBSETS USERPRIO_USE_NEGOTIATOR_MODULAR_QUERY WINDOWED_STAT_WIDTH" ]
[ Of = "knob"; Class = "irrelevant";
  Why = "it is about how daemons find each other, exchange ads and recover from faults, which takes no time here";
  Names = "ABSENT_OWNER_LIFETIME ABSENT_SUBMITTER_LIFETIME ABSENT_SUBMITTER_UPDATE_RATE ACCOUNTANT_HOST "
          "AGGRESSIVE_CLEANUP_REMINDER ALIVE_INTERVAL BROKEN_SLOT_CONTEXT_ATTRS COALESCE_FAILURE_MODE "
          "COLLECTOR_HOST COLLECTOR_HOST_FOR_NEGOTIATOR CONTINUE_TO_ADVERTISE_BROKEN_DYNAMIC_SLOTS DEFRAG_NAME "
          "DEFRAG_UPDATE_INTERVAL IDLE_INTERVAL INSERT_NEGOTIATOR_CYCLE_TEST_DURATION JOB_IS_FINISHED_COUNT "
          "JOB_IS_FINISHED_INTERVAL JOB_PREPARING_COUNT JOB_PREPARING_INTERVAL JOB_STOP_COUNT JOB_STOP_DELAY "
          "MATCH_TIMEOUT MAX_CLAIM_ALIVES_MISSED MAX_PERIODIC_EXPR_INTERVAL NEG_SLEEP NEGOTIATOR "
          "NEGOTIATOR_INFORM_STARTD NEGOTIATOR_NAME NEGOTIATOR_NUM_THREADS NEGOTIATOR_PREFETCH_REQUESTS "
          "NEGOTIATOR_PREFETCH_REQUESTS_MAX_TIME NEGOTIATOR_PREFETCH_REQUESTS_TIMEOUT "
          "NEGOTIATOR_READ_CONFIG_BEFORE_CYCLE NEGOTIATOR_SOCKET_CACHE_SIZE NEGOTIATOR_TIMEOUT "
          "NEGOTIATOR_UPDATE_AFTER_CYCLE NEGOTIATOR_UPDATE_INTERVAL NEGOTIATOR_USE_NONBLOCKING_STARTD_CONTACT "
          "OFFLINE_EXPIRE_ADS_AFTER PERIODIC_EXPR_TIMESLICE REQUEST_CLAIM_TIMEOUT SCHEDD "
          "SCHEDD_ASSUME_NEGOTIATOR_GONE SCHEDD_INTERVAL SCHEDD_INTERVAL_TIMESLICE SCHEDD_LOCAL_CM "
          "SCHEDD_MIN_INTERVAL SCHEDD_NAME SCHEDD_NEGOTIATE_TIMESLICE SCHEDD_SEND_VACATE_VIA_TCP STARTD "
          "STARTD_CLEANUP_REMINDER_TIMER_INTERVAL STARTD_CONTACT_TIMEOUT STARTD_LEFTOVER_PROCS_BREAK_SLOTS "
          "STARTD_NAME STARTD_SEND_READY_AFTER_FIRST_UPDATE UPDATE_INTERVAL UPDATE_OFFSET USER_IS_THE_NEW_OWNER" ]

// Attributes that are followed.
[ Of = "job"; Class = "followed";
  Why = "the matcher reads it";
  Names = "AccountingGroup ClusterId ConcurrencyLimits CondorVersion GlobalJobId JobCoolDownExpiration JobPrio "
          "JobStatus MaxJobRetirementTime NumJobStarts Owner PostJobPrio1 PostJobPrio2 PreJobPrio1 PreJobPrio2 "
          "ProcId Rank RemoteHost RequestCpus RequestDisk RequestMemory Requirements User" ]
[ Of = "slot"; Class = "followed";
  Why = "the matcher reads it";
  Names = "Absent Activity AssignedGPUs BackfillSlot Cpus CurrentRank Draining DynamicSlot MachineMaxVacateTime "
          "MachineResources Memory Name NegotiatorRequirements NumDynamicSlots Offline PartitionableSlot "
          "PreemptingAccountingGroup PreemptingConcurrencyLimits PreemptingUser RemoteGroup RemoteOwner RemoteUser "
          "RetirementTimeRemaining SlotID SlotWeight Start State TotalSlots WantMatching WithinResourceLimits" ]
[ Of = "submitter"; Class = "followed";
  Why = "the matcher reads it";
  Names = "Ceiling Floor PriorityFactor" ]

// Job attributes that are not followed.
[ Of = "job"; Class = "not-followed";
  Matters = member(Value, {8, 11, 13});
  Why = "places a job by other rules, in the parallel or VM universe";
  Names = "JobUniverse" ]
[ Of = "job"; Class = "not-followed"; Matters = Value > 1;
  Why = "makes a job need several slots at once";
  Names = "MaxHosts OrigMaxHosts" ]
[ Of = "job"; Class = "not-followed";
  Why = "makes a job need several slots at once";
  Names = "WantParallelScheduling" ]
[ Of = "job"; Class = "not-followed"; Matters = true;
  Why = "starts a job at set times";
  Names = "CronDayOfMonth CronDayOfWeek CronHour CronMinute CronMonth DeferralTime" ]
[ Of = "job"; Class = "not-followed";
  Why = "completes a job without running it";
  Names = "IsNoopJob" ]
[ Of = "job"; Class = "not-followed";
  Why = "asks for swap";
  Names = "RequestVirtualMemory" ]
[ Of = "job"; Class = "not-followed";
  Why = "holds a claim for its owner, or runs on one";
  Names = "IsOCUHolder OCUWanted OCUWilling" ]
[ Of = "job"; Class = "not-followed";
  Matters = Value == "External";
  Why = "leaves a job to a router or another schedd";
  Names = "Managed" ]
[ Of = "job"; Class = "not-followed";
  Why = "stands for jobs that are not in the queue yet";
  Names = "JobMaterializeDigestFile" ]
[ Of = "job"; Class = "over-time"; Later = true;
  Why = "holds the job once it becomes true";
  Names = "PeriodicHold" ]
[ Of = "job"; Class = "over-time"; Later = true;
  Why = "removes the job once it becomes true";
  Names = "PeriodicRemove" ]
[ Of = "job"; Class = "over-time"; Later = true; IfHeld = true;
  Why = "releases the job when it is true";
  Names = "PeriodicRelease" ]
[ Of = "job"; Class = "not-followed"; Later = true;
  Why = "evicts the job when it is true";
  Names = "PeriodicVacate" ]
[ Of = "job"; Class = "over-time"; Later = true;
  Why = "removes or holds the job after a time";
  Names = "AllowedExecuteDuration AllowedJobDuration TimerRemove" ]
[ Of = "job"; Class = "not-followed"; Later = true; Matters = !Value;
  Why = "keeps the job in the queue when it exits";
  Names = "OnExitRemove" ]
[ Of = "job"; Class = "not-followed"; Later = true;
  Why = "keeps the job in the queue when it exits";
  Names = "OnExitHold" ]
[ Of = "job"; Class = "not-followed"; Later = true;
  Why = "keeps a claim, or delays the next job on it";
  Names = "KeepClaimIdle NextJobStartDelay" ]
[ Of = "job"; Class = "not-followed"; Later = true;
  Why = "records in the job where it ran before";
  Names = "JobMachineAttrs LastMatchListLength" ]
[ Of = "job"; Class = "not-followed"; Later = true;
  Why = "rewrites the job when it is evicted";
  Names = "TransformOnEvict" ]
[ Of = "job"; Class = "not-followed"; Later = true;
  Why = "sets how long the job has to leave when it is evicted";
  Names = "JobMaxVacateTime KillSigTimeout" ]
[ Of = "job"; Class = "not-followed"; Later = true;
  Why = "sends the job to other pools";
  Names = "FlockTo" ]

// Slot attributes that are not followed.
[ Of = "slot"; Class = "not-followed";
  Why = "lets a slot be matched many times in a cycle";
  Names = "WantAdRevaluate" ]
[ Of = "slot"; Class = "not-followed"; Matters = !Value;
  Why = "gives a match without a claim";
  Names = "WantClaiming" ]
[ Of = "slot"; Class = "not-followed"; Matters = Value != 1;
  Why = "multiplies the slot's part in shares and quotas";
  Names = "GhostMultiplier" ]
[ Of = "slot"; Class = "not-followed";
  Why = "keeps a slot for the jobs of one identity";
  Names = "RestrictToAuthenticatedIdentity" ]
[ Of = "slot"; Class = "not-followed";
  Why = "marks a slot that another central manager has claimed";
  Names = "WorkingCM" ]

// Attributes that HTCondor adds during a cycle, and that are not added here.
[ Of = "reference"; Class = "not-followed";
  Why = "says under which group a slot was claimed";
  Names = "RemoteAutoregroup RemoteNegotiatingGroup" ]
[ Of = "reference"; Class = "not-followed";
  Why = "is added to each match by NEGOTIATOR_MATCH_EXPRS";
  Names = "NegotiatorMatchExpr*" ]

// Attributes that a slot's ad gains on its way to the collector (dc_collector.cpp).
[ Of = "reference"; Daemon = "STARTD"; Class = "not-followed";
  Why = "is undefined for the startd, which may then refuse jobs that the negotiator has matched";
  Names = "DaemonLastReconfigTime DaemonStartTime LastHeardFrom UpdateSequenceNumber UpdatesHistory UpdatesLost "
          "UpdatesSequenced UpdatesTotal" ]

// Attributes that change no start, unless an expression reads them.
[ Of = "command"; Class = "irrelevant";
  Why = "it carries the knob of the same name, which has a class of its own";
  Names = "__JobConstraint CpuBusy CurbMatchmaking DaemonShutdown DaemonShutdownFast FetchWorkDelay Healthy "
          "HIBERNATE IsOwner MaxTransferInputMB NegotiatorJobConstraint PERIODIC_CHECKPOINT PslotRollupInformation "
          "RunBenchmarks ScheddInterval ScheddsAreSubmitters SortExpr SortExprString STARTD_REHOME_ALLOW_REBOOT "
          "TransferInputSizeMB WANT_HOLD WANT_HOLD_REASON WANT_HOLD_SUBCODE WANT_SUSPEND WANT_SUSPEND_VANILLA "
          "WANT_SUSPEND_VM WANT_VACATE WANT_VACATE_VANILLA WANT_VACATE_VM" ]
[ Of = "job"; Class = "irrelevant";
  Why = "it only tunes an attribute that is named if it is set";
  Names = "DeferralWindow JobMachineAttrsHistoryLength JobMaterializeConstraint JobMaterializeLimit "
          "JobMaterializeMaxIdle JobMaterializeNextProcId JobMaterializeNextRow JobMaterializePaused "
          "JobMaterializePauseReason JobStatusOnRelease ManagedManager NoopJobExitCode NoopJobExitSignal "
          "OCUActivationStartTime OCUClaimedTime OCUEvictions OCUId OCUName ocus TransformBody_" ]
[ Of = "job"; Class = "irrelevant";
  Why = "it says how a job runs, or what became of it";
  Names = "AllRemoteHosts AuthTokenProject BytesRecvd BytesSent catalogs CgroupEnforced CheckpointDestination Cmd "
          "CommonInputCatalogs CommonInputFiles CompletionDate CoreSize CumulativeRemoteSysCpu "
          "CumulativeRemoteUserCpu CumulativeSlotTime CurrentHosts DAG_Address DAGManJobId DockerContainerName "
          "DropJobAdInSandbox EditedClusterAttrs Env Environment Err ExitBySignal ExitCode ExitSignal "
          "FirstJobMatchDate GridJobId HoldReason HoldReasonCode HoldReasonSubCode ImageSize ImageSize_RAW In "
          "InitialJobStatus IsDaemonCore Iwd IwdFlushNFSCache JobAbortEventLogged JobCurrentStartDate "
          "JobCurrentStartExecutingDate JobCurrentStartTransferOutputDate JobDuration JobFinishedHookDone "
          "JobKeyword JobLeaseDuration JobPid JobPreparingTasks JobRunCount JobSetId JobSetName JobStartDate "
          "JobVMId LastCkptTime LastFileTransferErrorProtocol LastJobLeaseRenewal LastJobStatus LastMatchTime "
          "LastRejMatchNegotiator LastRejMatchReason LastRejMatchTime LastSuspensionTime LeaveJobInQueue "
          "LocalStartupFixup MachineAttrSlotWeight0 NTDomain NumHolds NumJobCoolDowns NumJobMatches "
          "NumJobReconnects NumPids NumRestarts NumShadowExceptions NumShadowStarts OsUser "
          "OtherJobRemoveRequirements Out PreserveRelativePaths ProjectName QDate ReleaseReason RemotePool "
          "RemoteWallClockTime RemoveReason Scheduler SendCredential ShadowBday StageInFinish StageInStart "
          "StageOutStart SubmitEventNotes SubmitEventNotesAttrs SubmitEventUserNotes TerminationPending "
          "TransferOutFinished TransferOutputRemaps TransferQueued TransferringInput TransferringOutput "
          "VacateReason VacateReasonCode VacateReasonSubCode VacateType WallClockCheckpoint WantCheckpointSignal "
          "WantCompletionVisaFromSchedD x509userproxy" ]
[ Of = "slot"; Class = "irrelevant";
  Why = "it describes a slot or says how to reach it";
  Names = "AuthenticatedIdentity CurMatches HasJobAd HasJobNetworking HasOsUser HasVM Id "
          "MachineMatchCount MyAddress MyCurrentTime OfflineMatches OfflinePrimarySlotName OpSys PreemptingRank "
          "RemoteProject RemoteScheddName StartdIpAddr StartdPrincipal StartdSendsAlives StarterIpAddr TotalDisk "
          "UidDomain" ]
[ Of = "command"; Class = "irrelevant";
  Why = "it is part of a message between daemons or of a daemon's own records, and of no job or slot";
  Names = "_condor_CLAIM_PARTITIONABLE_SLOT _condor_NUM_DYNAMIC_SLOTS _condor_PARTITIONABLE_SLOT_CLAIM_TIME "
          "_condor_RESOURCE_CLUSTER _condor_RESOURCE_COUNT _condor_RESOURCE_PROC _condor_SECURE_CLAIM_ID "
          "_condor_SEND_CLAIMED_AD _condor_SEND_LEFTOVERS _condor_StartdHandlesAlives _condor_WANT_MATCHING "
          "_userrec_opt_create _userrec_opt_create_project _userrec_opt_me _userrec_opt_update AccumulatedUsage "
          "Action ActionConstraint ActionIds ActionResultType AutoClusterAttrs AutoClusterId BeginUsageTime "
          "Beneficiary BeneficiaryJobID Cancel Capability CheckExpr ClaimId ClaimIdList ClaimIds ClaimType Command "
          "ContactDaemonType create CredDIpAddr Deadline DesiredSlotPrefix DisableReason DiskHeldByClaimInMB "
          "DrainReason Duration Enabled ExportDir Flags ForAnalysis HowFast IdleJobs IDs IncludeClusterAd "
          "IncludeJobsetAds JobAction JobCount JOBPRIO_MAX JOBPRIO_MIN JobPrioArray LastSlotName LastUsageTime "
          "LimitAuthorization LimitResults MatchCaps MatchClaimedPslots MatchedConcurrencyLimits MaxJobsRunning "
          "MaxReturnedJobIds Me MyJobs NegotiatorName NewSpoolDir NextClusterNum NoProcAds NumAds OriginalName "
          "PreemptDslotClaims PreemptState Projection ProjectionIsGroupBy PublicClaimId PublicClaimIds "
          "QueryDefaultAutocluster Reboot RehomeTimeout RequestID ResourcesUsed ResumeOnCompletion RunningJobs "
          "ScheddIpAddr ScheddName ScheddPool ScheddSession SendServerTime SessionInfo SkipMatchmaking Snapshot "
          "StartExpr StartupLimitExpiration StartupLimitExpression StartupLimitName StartupLimitRateBurst "
          "StartupLimitRateBurstMaxCost StartupLimitRateCost StartupLimitRateCount StartupLimitRateWindow "
          "StartupLimitTag StartupLimitUUID STATISTICS_TO_PUBLISH SubmitAlwaysCheckCreds Submitter SubmitterLimit "
          "SubmitterShare SubmitterStarvation SubmitterTag SubProcId SummaryOnly TargetType TokenLifetime "
          "TotalTimeInCycle Victim VictimJobIDs WantMatchDiagnostics WantPslotPreemption WeightedAccumulatedUsage "
          "WeightedIdleJobs WeightedResourcesUsed WeightedRunningJobs" ]
