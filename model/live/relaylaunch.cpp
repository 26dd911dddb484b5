// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/live/relaylaunch.h"

#include "model/files/installation.h"
#include "model/text/format.h"

#include <QCoreApplication>
#include <QCryptographicHash>
#include <QFile>
#include <QProcess>
#include <QSysInfo>

#include <csignal>

#include <unistd.h>

using namespace Qt::StringLiterals;

namespace nnscope::launch {
namespace {

QString nativeRelayPath()
{
    return QCoreApplication::applicationDirPath() + u"/nnscope-relay"_s;
}

QString architectureOf(const QString& machine)
{
    if (machine == u"arm64")
        return u"aarch64"_s;
    return machine.startsWith(u"armv7") || machine == u"armv8l" || machine == u"arm" ? u"armhf"_s : machine;
}

bool isCrossBuilt(const QString& architecture)
{
    return architecture == u"aarch64" || architecture == u"armhf";
}

/// Only our own text and numbers go into it. It is one line without `'`, `!` or `\`, which every login shell passes on
/// unchanged, and it needs no more than Yocto's BusyBox and Android 7 have. So there is no `head -c`: dd takes whatever
/// has arrived, and the bytes are counted on their way, which keeps the input in step even if the disk is full.
QString deviceCommand(const QString& ownFolders, const QStringList& relayArguments)
{
    const QString script = uR"sh(
        echo; echo "nnscope-machine $(uname -m)"; read -r name size || exit 1;
        mask=$(umask); umask 077; user=$(id -u 2>/dev/null); relay=; why=;
        copy() {
            echo nnscope-copy; rm -f "$folder"/relay-*; left=$size;
            while [ "$left" -gt 0 ]; do
                got=$(dd bs=65536 count=1 2>/dev/null | tee -a "$folder/$name.part" 2>/dev/null | wc -c);
                [ $got -gt 0 ] || exit 1;
                left=$((left - got));
            done;
            [ $(wc -c < "$folder/$name.part") -eq "$size" ] || { echo "no room" >&2; return 1; };
            chmod 700 "$folder/$name.part" && mv "$folder/$name.part" "$folder/$name";
        };
        [ "$size" -gt 0 ] && for folder in %1 "${TMPDIR:-/tmp}/nnscope-$user" "/var/tmp/nnscope-$user" "/dev/shm/nnscope-$user"; do
            mkdir -p "$folder" 2>/dev/null;
            if [ -L "$folder" ] || [ -z "$([ -O "$folder" ] && [ -w "$folder" ] && echo ours)" ]; then
                why="$why $folder: cannot be written to;"; continue;
            fi;
            if failure=$({ { [ -f "$folder/$name" ] || copy >&3; } && "$folder/$name" --help >/dev/null; } 2>&1); then
                relay="$folder/$name"; break;
            fi;
            why="$why $folder: ${failure##*: };"; rm -f "$folder/$name" "$folder/$name.part" 2>/dev/null;
        done 3>&1;
        [ -n "$relay" ] || relay=$(command -v nnscope-relay) || {
            echo "No relay can run on the device:$why there is no nnscope-relay on its PATH." >&2; exit 1;
        };
        umask "$mask"; echo nnscope-start; exec "$relay" %2)sh"_s.arg(ownFolders, relayArguments.join(u' '));
    return u"sh -c '%1'"_s.arg(script.simplified());
}

QString adbCommand(const Source& source, const QStringList& relayArguments)
{
    if (source.package.isEmpty())
        return deviceCommand(uR"("${TMPDIR:-/data/local/tmp}/nnscope")"_s, relayArguments);
    // run-as starts in the package's data folder, the only one from which it may run a program.
    return u"run-as %1 "_s.arg(source.package) + deviceCommand(uR"("$PWD/code_cache/nnscope")"_s, relayArguments);
}

void configureSsh(QProcess& process, const LiveOptions& options, const QStringList& relayArguments)
{
    const SshAddress address = parseSshAddress(options.source.address);
    // An option here would override the user's configuration, so there are only those without which nothing works.
    QStringList arguments{u"-T"_s, u"-oRemoteCommand=none"_s};
    if (address.port != 0)
        arguments << u"-p"_s << QString::number(address.port);
    arguments << u"--"_s << address.destination
              << deviceCommand(uR"("${XDG_CACHE_HOME:-$HOME/.cache}/nnscope")"_s, relayArguments);
    process.setProgram(u"ssh"_s);
    process.setArguments(arguments);

    if (options.promptProgram.isEmpty()) {
        // It stays with the terminal to ask there, but must outlive a Ctrl-C for long enough to carry the stop.
        process.setChildProcessModifier([] {
            std::signal(SIGINT, SIG_IGN);
            std::signal(SIGTERM, SIG_IGN);
        });
        return;
    }
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(u"SSH_ASKPASS"_s, options.promptProgram);
    environment.insert(u"SSH_ASKPASS_REQUIRE"_s, u"force"_s);
    environment.insert(u"NNSCOPE_SSH_PROMPT"_s, u"1"_s);
    process.setProcessEnvironment(environment);
}

struct Cure {
    const char* symptom;
    const char* advice;
};

constexpr std::array Cures{
    Cure{"Host key verification failed",
         "Accept the device's host key when asked. If the device was reinstalled, remove its old key with ssh-keygen "
         "-R."},
    Cure{"Permission denied (", "Check the user name and the password, or install your key with ssh-copy-id."},
    Cure{"Could not resolve hostname", "Check the host's name, or give its IP address."},
    Cure{"Connection refused", "Check that an SSH server runs on the device, and on this port."},
    Cure{"unauthorized", "Unlock the device, and allow USB debugging from this computer."},
    Cure{"more than one device", "Give the serial number of one of them; adb devices lists them."},
    Cure{"run-as:", "Check the package's name, and install a build of it that is debuggable."},
    Cure{"Exec format error", "The relay was built for another processor. Build it again with scripts/build-relays."},
};

} // namespace

void configure(QProcess& process, const LiveOptions& options, quint64 viewer)
{
    const Source& source = options.source;
    QStringList relayArguments{u"attach"_s, u"--viewer"_s, QString::number(viewer), u"--spool"_s,
                               QString::number(options.spoolBytes)};
    if (source.allUsers)
        relayArguments << u"--all-users"_s;
    if (options.runsCommands)
        relayArguments << u"--commands"_s;
    if (source.kind != Source::Local)
        relayArguments << u"--remote"_s;

    // Out of the terminal's reach, so that the link is still there to carry the stop after a Ctrl-C.
    process.setChildProcessModifier([] { setsid(); });
    if (source.kind == Source::Ssh) {
        configureSsh(process, options, relayArguments);
    } else if (source.kind == Source::Adb) {
        QStringList arguments{u"shell"_s, u"-T"_s, adbCommand(source, relayArguments)};
        process.setProgram(u"adb"_s);
        process.setArguments(source.address.isEmpty() ? arguments : QStringList{u"-s"_s, source.address} + arguments);
    } else {
        process.setProgram(nativeRelayPath());
        process.setArguments(relayArguments);
    }
}

QByteArray relayBuildFor(const QString& machine)
{
    const QString architecture = architectureOf(machine);
    QFile file;
    if (architecture == architectureOf(QSysInfo::buildCpuArchitecture()))
        file.setFileName(nativeRelayPath());
    else if (isCrossBuilt(architecture))
        file.setFileName(installedFile(u"relay/%1/nnscope-relay"_s.arg(architecture)));
    return file.exists() && file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QByteArray offerOf(const QByteArray& build)
{
    return "relay-" + QCryptographicHash::hash(build, QCryptographicHash::Sha256).toHex().left(16) + ' '
        + QByteArray::number(build.size()) + '\n';
}

QString adviceFor(const Source& source, const LinkStatus& status)
{
    // The relay's own messages say what to do.
    if (status.message.startsWith(u"nnscope-relay: "))
        return {};
    for (const Cure& cure : Cures) {
        if (status.message.contains(QLatin1StringView(cure.symptom)))
            return QString::fromLatin1(cure.advice);
    }
    if (source.kind == Source::Local)
        return u"nnscope-relay must lie beside nnscope, as %1."_s.arg(nativeRelayPath());
    if (status.step != LinkStatus::ReachDevice)
        return u"The relay needs a folder on the device with 2 MB free, in which programs may run. Otherwise, put "
               u"nnscope-relay on the device's PATH."_s;
    return source.kind == Source::Ssh
        ? u"Check that OpenSSH's client is installed, that the device is on, and that ssh reaches it from a terminal."_s
        : u"Check that adb is installed, that USB debugging is on, and that adb devices lists the device."_s;
}

QString adviceWithoutRelayFor(const QString& machine)
{
    const QString lack = u"nnscope has no relay for this device (%1). "_s.arg(machine);
    if (!isCrossBuilt(architectureOf(machine)))
        return lack + u"Build app/relay of nnscope's source for that processor, and put it on the device's PATH."_s;
    QString command = u"scripts/build-relays"_s;
    if (const QString prefix = installationFolder(); !prefix.endsWith(u"/build/release"))
        command += u' ' + quotedForShell(prefix);
    return lack + u"To build it, run this in your clone of nnscope, and connect again: "_s + command;
}

bool needsUser(const QString& message)
{
    return message.contains(u"Permission denied (") || message.contains(u"Host key verification failed");
}

} // namespace nnscope::launch
