#!/bin/sh
# Runs a campaign as a Slurm job array, a shard for each task. See notes/fuzzing.md.
#
#   sbatch --array=1-50 slurm/fuzz.sbatch DIR --vm 'java -Xcomp' --cases 10000000
#   jvmspec fuzz --merge DIR/shard-* -o DIR/all
#
# The arguments after DIR go to `jvmspec fuzz`. JVMSPEC names the binary, if it is not on PATH. To run some tasks of an
# array again, set SHARDS to the size of the whole array.
#
#SBATCH --job-name=jvmspec-fuzz
#SBATCH --cpus-per-task=2
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:TERM@30
set -eu

folder=${1:?give the folder of the campaign, then the arguments of jvmspec fuzz}
shift
index=${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array=1-N}

exec "${JVMSPEC:-jvmspec}" fuzz "$@" --shard "$index/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}" \
    --jobs "${SLURM_CPUS_PER_TASK:-1}" -o "$folder/shard-$index"
