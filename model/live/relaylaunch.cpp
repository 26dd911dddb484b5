// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/live/relaylaunch.h"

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

/// Only our own text and numbers go into it. It is one line without `'`, `!` or `\`, which every login shell passes on
/// unchanged.
QString deviceCommand(const QString& cacheFolder, const QStringList& relayArguments)
{
    const QString script = uR"sh(
        echo; echo "nnscope-machine $(uname -m)"; read -r name size || exit 1;
        relay=nnscope-relay;
        if [ "$size" -gt 0 ]; then
            folder="%1/nnscope"; umask 077;
            mkdir -p "$folder" 2>/dev/null || folder=$(mktemp -d) || exit 1;
            relay="$folder/$name";
            [ -x "$relay" ] || {
                echo nnscope-copy; rm -f "$folder"/relay-*;
                head -c "$size" > "$relay.part" && [ $(wc -c < "$relay.part") -eq "$size" ]
                    && chmod 700 "$relay.part" && mv "$relay.part" "$relay" || exit 1;
            };
        fi;
        echo nnscope-start; exec "$relay" %2)sh"_s.arg(cacheFolder, relayArguments.join(u' '));
    return u"sh -c '%1'"_s.arg(script.simplified());
}

void configureSsh(QProcess& process, const LiveOptions& options, const QStringList& relayArguments)
{
    const SshAddress address = parseSshAddress(options.source.address);
    QStringList arguments{u"-T"_s, u"-oConnectTimeout=8"_s, u"-oServerAliveInterval=3"_s, u"-oRemoteCommand=none"_s};
    if (address.port != 0)
        arguments << u"-p"_s << QString::number(address.port);
    arguments << u"--"_s << address.destination << deviceCommand(u"${XDG_CACHE_HOME:-$HOME/.cache}"_s, relayArguments);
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
    if (source.kind != Source::Local)
        relayArguments << u"--remote"_s;

    // Out of the terminal's reach, so that the link is still there to carry the stop after a Ctrl-C.
    process.setChildProcessModifier([] { setsid(); });
    if (source.kind == Source::Ssh) {
        configureSsh(process, options, relayArguments);
    } else if (source.kind == Source::Adb) {
        QStringList arguments{u"shell"_s, u"-T"_s, deviceCommand(u"${TMPDIR:-/data/local/tmp}"_s, relayArguments)};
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
    else if (architecture == u"aarch64" || architecture == u"armhf")
        file.setFileName(
            u"%1/../share/nnscope/relay/%2/nnscope-relay"_s.arg(QCoreApplication::applicationDirPath(), architecture));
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
        return u"The relay is copied to %1 on the device. That folder needs 2 MB free, and must allow programs to run."_s
            .arg(source.kind == Source::Ssh ? u"~/.cache/nnscope"_s : u"/data/local/tmp/nnscope"_s);
    return source.kind == Source::Ssh
        ? u"Check that OpenSSH's client is installed, that the device is on, and that ssh reaches it from a terminal."_s
        : u"Check that adb is installed, that USB debugging is on, and that adb devices lists the device."_s;
}

bool needsUser(const QString& message)
{
    return message.contains(u"Permission denied (") || message.contains(u"Host key verification failed");
}

} // namespace nnscope::launch
