from botbattle.bots.languages.c import C


class Cpp(C):
    id = "cpp"
    title = "C++"
    suffixes = (".cpp", ".cc", ".cxx", ".c++")
    companions = (".h", ".hpp", ".hh", ".c")
    aliases = ("c++",)
    install = "g++"
    out_of_memory = ("out of memory", "std::bad_alloc")
    log_example = 'std::cerr << "text\\n"'
    flush_example = "std::cout << move << std::endl;"
    compilers = ("g++", "c++", "clang++")
    standard = "gnu++20"


LANGUAGE = Cpp()
