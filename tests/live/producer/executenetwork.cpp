// SPDX-License-Identifier: GPL-3.0-or-later
// A stand-in for ExecuteNetwork, which Debian does not package: it takes that tool's options, and runs a .tflite file
// with the real Arm NN, 20.08 or 23.08.
//
// CpuRef has no threads, so with --number-of-threads 1 it makes itself eight times as slow.
#include <armnn/ArmNN.hpp>
#include <armnnTfLiteParser/ITfLiteParser.hpp>

#include <csignal>
#include <iostream>
#include <map>
#include <sstream>

#include <sys/time.h>
#include <unistd.h>

namespace {

constexpr const char* Help = R"(Usage: ExecuteNetwork [OPTION...]
  -c, --compute arg
  -m, --model-path arg
  -I, --iterations arg
      --number-of-threads arg
  -a, --enable-external-profiling
      --timeline-profiling
  -e, --event-based-profiling
)";

using Options = std::map<std::string, std::string>;

Options parseOptions(const std::vector<std::string>& arguments)
{
    const std::string help = Help;
    Options options{{"--iterations", "1"}};
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string& name = arguments[i];
        if (help.find(name + " arg\n") != std::string::npos)
            options[name] = arguments.at(++i);
        else if (name == "--help" || help.find(name + '\n') != std::string::npos)
            options[name] = "true";
        else
            throw std::invalid_argument("Option " + name + " does not exist");
    }
    return options;
}

void maskAlarms(int how)
{
    sigset_t alarm{};
    sigaddset(&alarm, SIGALRM);
    pthread_sigmask(how, &alarm, nullptr);
}

void sleepMostOfTheTime()
{
    constexpr int PeriodMicroseconds = 8000;
    std::signal(SIGALRM, [](int) { usleep(PeriodMicroseconds * 7 / 8 - 100); });
    const itimerval timer{{0, PeriodMicroseconds}, {0, PeriodMicroseconds}};
    setitimer(ITIMER_REAL, &timer, nullptr);
    maskAlarms(SIG_UNBLOCK);
}

armnn::NetworkId load(armnn::IRuntime& runtime, const armnn::INetwork& network, const std::string& backendList)
{
    std::vector<armnn::BackendId> backends;
    std::istringstream names(backendList);
    for (std::string name; std::getline(names, name, ',');)
        backends.emplace_back(name);
    armnn::NetworkId id = 0;
    std::string error;
    if (runtime.LoadNetwork(id, armnn::Optimize(network, backends, runtime.GetDeviceSpec()), error)
        != armnn::Status::Success)
        throw std::runtime_error(error);
    return id;
}

void run(const Options& options)
{
    // The runtime's threads must not get them.
    maskAlarms(SIG_BLOCK);
    armnn::IRuntime::CreationOptions creation;
    creation.m_ProfilingOptions.m_EnableProfiling = options.count("--enable-external-profiling") > 0;
    creation.m_ProfilingOptions.m_TimelineEnabled = options.count("--timeline-profiling") > 0;
    const armnn::IRuntimePtr runtime = armnn::IRuntime::Create(creation);
    const auto parser = armnnTfLiteParser::ITfLiteParser::Create();
    const armnn::NetworkId id = load(*runtime, *parser->CreateNetworkFromBinaryFile(options.at("--model-path").c_str()),
                                     options.at("--compute"));
    runtime->GetProfiler(id)->EnableProfiling(options.count("--event-based-profiling") > 0);

    auto input = parser->GetNetworkInputBindingInfo(0, parser->GetSubgraphInputTensorNames(0).front());
    const auto output = parser->GetNetworkOutputBindingInfo(0, parser->GetSubgraphOutputTensorNames(0).front());
#if ARMNN_MAJOR_VERSION >= 33
    input.second.SetConstant();
#endif
    const std::vector<char> in(input.second.GetNumBytes());
    std::vector<char> out(output.second.GetNumBytes());
    if (options.count("--number-of-threads") > 0 && options.at("--number-of-threads") == "1")
        sleepMostOfTheTime();
    for (int left = std::stoi(options.at("--iterations")); left > 0; --left) {
        runtime->EnqueueWorkload(id, {{input.first, armnn::ConstTensor(input.second, in.data())}},
                                 {{output.first, armnn::Tensor(output.second, out.data())}});
    }
    maskAlarms(SIG_BLOCK);
    if (runtime->GetProfiler(id)->IsProfilingEnabled())
        runtime->GetProfiler(id)->Print(std::cout);
    runtime->GetProfiler(id)->EnableProfiling(false);
}

} // namespace

int main(int argc, char** argv)
{
    try {
        const Options options = parseOptions({argv + 1, argv + argc});
        if (options.count("--help") > 0)
            std::cout << Help;
        else
            run(options);
        return 0;
    } catch (const std::exception& error) {
        std::cout << "Fatal: " << error.what() << '\n';
        return 1;
    }
}
