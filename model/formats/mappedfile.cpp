// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/mappedfile.h"

#include "model/base/error.h"

#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>
#include <mutex>
#include <utility>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

thread_local MappedFile* mappedOnThisThread = nullptr;
struct sigaction earlierBusAction;

/// Negative if it cannot be told.
std::int64_t sizeOfOpenFile(int descriptor)
{
    struct stat status { };
    return fstat(descriptor, &status) == 0 ? status.st_size : -1;
}

} // namespace

MappedFile::MappedFile(int descriptor)
    : m_descriptor(descriptor)
{
    static std::once_flag installed;
    std::call_once(installed, [] {
        struct sigaction action { };
        action.sa_sigaction = onBusError;
        action.sa_flags = SA_SIGINFO;
        sigaction(SIGBUS, &action, &earlierBusAction);
    });
    mappedOnThisThread = this;
}

MappedFile::~MappedFile()
{
    unmap();
    mappedOnThisThread = nullptr;
}

decoder::Bytes MappedFile::next(std::int64_t windowSize)
{
    m_hasZeros = !isWhole();
    unmap();
    const auto size = std::size_t(std::clamp<std::int64_t>(sizeOfOpenFile(m_descriptor) - m_position, 0, windowSize));
    if (m_hasZeros || size == 0)
        return {};
    if (void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, m_descriptor, m_position); start != MAP_FAILED)
        m_window = {static_cast<std::byte*>(start), size};
    m_position += std::ssize(m_window);
    return m_window;
}

void MappedFile::requireWhole(const QString& name) const
{
    if (!isWhole())
        throw Error(u"%1 was cut short or became unreadable while it was being read. Try again."_s.arg(name));
}

// The rest of the page in which a file now ends reads as zeros too, without a signal.
bool MappedFile::isWhole() const
{
    return !m_hasZeros && sizeOfOpenFile(m_descriptor) >= m_position;
}

void MappedFile::unmap()
{
    if (const std::span<std::byte> window = std::exchange(m_window, {}); !window.empty())
        munmap(window.data(), window.size());
}

void MappedFile::onBusError(int signal, siginfo_t* info, void* /*context*/)
{
    if (MappedFile* file = mappedOnThisThread) {
        const std::span<std::byte> window = file->m_window;
        const bool isInWindow = std::uintptr_t(info->si_addr) - std::uintptr_t(window.data()) < window.size();
        constexpr int Zeros = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED;
        if (isInWindow && mmap(window.data(), window.size(), PROT_READ, Zeros, -1, 0) != MAP_FAILED) {
            file->m_hasZeros = true;
            return;
        }
    }
    // It has another cause, so it does what it would have done.
    sigaction(signal, &earlierBusAction, nullptr);
    raise(signal);
}

} // namespace nnscope
